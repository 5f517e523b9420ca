"""Compiles every ```cpp block of some Markdown pages, with its annotations' clauses.

A block whose first line is `// file: NAME` can be included by the other blocks of its page.
"""

import argparse
import os
import re
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

FENCED = re.compile(r"^ *```(?:cpp|c\+\+|c) *\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?://|/\*) file: (\S+)")
HELPER = re.compile(r'(?:mt::include|MT_INCLUDE)\("([^"]+)"\)')


@dataclass
class Block:
    page: Path
    line: int
    name: str
    text: str


def blocks_of(page: Path) -> list[Block]:
    markdown = page.read_text(encoding="utf-8")
    blocks = []
    for fence in FENCED.finditer(markdown):
        line = markdown.count("\n", 0, fence.start()) + 1
        text = textwrap.dedent(fence[1])
        named = FILE_NAME.match(text)
        blocks.append(Block(page, line, named[1] if named else f"line_{line}.cpp", text))
    return blocks


def write_files(block: Block, folder: Path) -> None:
    """Where a page shows a file twice, the block sees the last version before it."""
    blocks = blocks_of(block.page)
    for each in blocks[::-1] + blocks[: blocks.index(block) + 1]:
        (folder / each.name).parent.mkdir(parents=True, exist_ok=True)
        (folder / each.name).write_text(each.text, encoding="utf-8")


def check(block: Block, options: argparse.Namespace) -> str:
    """Returns what went wrong, if anything."""
    folder = options.out / f"{block.page.stem}-{block.line}"
    write_files(block, folder)

    def run(*command: object) -> None:
        subprocess.run([str(word) for word in command], cwd=folder, check=True, text=True,
                       stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    try:
        run(options.metamorph, "generate", "--allow-empty", block.name, "-o", "generated")
        annotated = any(folder.glob("generated/*.mt.h"))
        files = folder.glob("generated/*.unit.mt.c*") if annotated else [folder / block.name]
        for file in files:
            language = ["-xc"] if file.suffix == ".c" else ["-xc++", "-std=c++17"]
            run(options.cxx, "-fsyntax-only", "-w", "-fno-access-control" if annotated else "-w",
                f"-I{options.include}", *language, file)
    except subprocess.CalledProcessError as error:
        return f"{block.page}:{block.line}: error: this example does not compile\n{error.output}"
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--metamorph", required=True)
    parser.add_argument("--cxx", required=True)
    parser.add_argument("--include", required=True)
    parser.add_argument("--out", required=True, type=Path)
    parser.add_argument("pages", nargs="+", type=Path)
    options = parser.parse_args()

    blocks = [block for page in options.pages for block in blocks_of(page)]
    # A helper header is compiled with the source that names it, whose types it may need.
    helpers = {(block.page, name) for block in blocks for name in HELPER.findall(block.text)}
    sources = [block for block in blocks if (block.page, block.name) not in helpers]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        errors = [error for error in pool.map(lambda b: check(b, options), sources) if error]
    print(*errors, f"{len(blocks)} examples, {len(errors)} broken", sep="\n")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
