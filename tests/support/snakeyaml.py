"""Real SnakeYAML, with Bukkit's options."""

import base64
import json
import shutil
import subprocess
from pathlib import Path

import pytest

JAR = Path("/usr/share/java/snakeyaml.jar")

needs_snakeyaml = pytest.mark.skipif(
    not (shutil.which("javac") and JAR.exists()),
    reason="needs Java and SnakeYAML: Debian's default-jdk-headless and libyaml-snake-java",
)


def read_by_snakeyaml(texts):
    """For each text, `{"value": …}` or `{"refused": why}`. One JVM reads them all."""
    done = subprocess.run(
        [
            "java",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            JAR,
            Path(__file__).with_name("ServerYaml.java"),
        ],
        input=b"".join(base64.b64encode(text.encode()) + b"\n" for text in texts),
        stdout=subprocess.PIPE,
        check=True,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]
