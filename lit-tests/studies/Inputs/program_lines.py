"""Prints the length of the program in each report's counterexample."""

import json
import sys
from pathlib import Path

for name in sys.argv[1:]:
    (relation,) = json.loads(Path(name).read_text())["relations"]
    print(len(relation["counterexample"]["source"]["inputs"]["program"].splitlines()), "lines")
