import pytest

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.workspace.output import write_whole
from support.system import symlink


def test_chunks_are_written_as_utf8_into_new_folders(tmp_path):
    write_whole(tmp_path / "a/b.txt", iter(["刀\n", "b"]))
    assert (tmp_path / "a/b.txt").read_bytes() == "刀\nb".encode()


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def chunks():
        yield "new"
        raise KeyboardInterrupt

    write_whole(tmp_path / "a", "old")
    with pytest.raises(KeyboardInterrupt):
        write_whole(tmp_path / "a", chunks())
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_link_stays_a_link(tmp_path):
    symlink((tmp_path / "link"), "real")
    write_whole(tmp_path / "link", "new")
    assert (tmp_path / "real").read_text() == "new"


@pytest.mark.parametrize(("path", "cause"), [(".", "it is a folder"), ("file/a", "a part of its path is not a folder")])
def test_the_cause_is_named(tmp_path, path, cause):
    (tmp_path / "file").touch()
    with pytest.raises(ChronosError) as caught:
        write_whole(tmp_path / path, "")
    assert str(caught.value.message).endswith(cause)
