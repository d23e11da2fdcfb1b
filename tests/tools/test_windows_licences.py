import pytest

from tools.windows import licences


def install(site, name, field, **files):
    folder = site / f"{name}-1.dist-info"
    files = {"METADATA": f"Name: {name}\nVersion: 1\n{field}\n", **files}
    folder.mkdir()
    for file, text in files.items():
        (folder / file).write_text(text)
    (folder / "RECORD").write_text("".join(f"{folder.name}/{file},,\n" for file in files))


def gather(site):
    licences.write(licences.of_libraries(site), site / "out")


def test_texts_are_copied_and_listed(tmp_path):
    install(tmp_path, "free", "License-Expression: MIT OR GPL-2.0-only", COPYING="terms")
    gather(tmp_path)
    assert (tmp_path / "out/free/COPYING").read_text() == "terms"
    assert "free 1: MIT OR GPL-2.0-only" in (tmp_path / "out/INDEX.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("field", "files", "words"),
    [
        ("License: MIT", {}, "comes without its licence"),
        ("Summary: none is declared", {"LICENSE": ""}, "comes without its licence"),
        ("License-Expression: (MIT OR Zlib) AND LGPL-2.1-only", {"LICENSE": ""}, "is under"),
        ("Classifier: License :: OSI Approved :: GNU General Public License v3", {"LICENSE": ""}, "is under"),
        ("License: MIT", {"LICENSE": "Name: part\nFiles: a.dll\nLicense: GPL-3.0-only\n"}, "part is under"),
    ],
)
def test_what_stops_the_build(tmp_path, field, files, words):
    install(tmp_path, "other", field, **files)
    with pytest.raises(licences.LicenceError, match=words):
        gather(tmp_path)
