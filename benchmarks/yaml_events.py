"""The floor under any checker of these files in Python: libyaml's events, with nothing made of them."""

import sys
from pathlib import Path

import yaml

if __name__ == "__main__":
    events = 0
    for path in sys.argv[1:]:
        parser = yaml.CSafeLoader(Path(path).read_bytes())
        while parser.get_event():
            events += 1
    print(f"{events} events in {len(sys.argv) - 1} files")
