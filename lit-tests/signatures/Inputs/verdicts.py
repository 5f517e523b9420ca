"""Prints `test verdict` for each relation of a run's JSON, in the order of the source."""

import json
import sys
from pathlib import Path

relations = json.loads(Path(sys.argv[1]).read_text())["relations"]
for relation in sorted(relations, key=lambda one: (one["file"], one["line"], one["test"])):
    print(relation["test"], relation["verdict"])
