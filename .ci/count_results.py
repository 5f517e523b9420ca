"""Prints how many tests passed and failed in a build folder's JUnit files."""

import sys
from pathlib import Path
from xml.etree import ElementTree


def main(folder: Path) -> None:
    cases = [case for file in folder.glob("results-*.xml")
             for case in ElementTree.parse(file).iter("testcase")]
    # CI installs all that the tests need, so a test that did not run has failed.
    marks = {"failure", "error", "skipped"}
    failed = sum(any(part.tag in marks for part in case) for case in cases)
    print(len(cases) - failed, failed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
