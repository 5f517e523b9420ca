"""Prints a source with Clang's parseable fix-its applied. Each line has at most one."""

import re
import sys
from pathlib import Path

lines = Path(sys.argv[2]).read_text().splitlines()
for fix in re.finditer(r'^fix-it:.*\{(\d+):(\d+)-\d+:(\d+)\}:"(.*)"$',
                       Path(sys.argv[1]).read_text(), re.M):
    row, start, end = (int(number) - 1 for number in fix.groups()[:3])
    lines[row] = lines[row][:start] + fix[4] + lines[row][end:]
print("\n".join(lines))
