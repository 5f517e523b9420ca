"""Configures lit. Run tests through the build's wrapper: build/lit lit-tests/AREA/TEST."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any

import lit.formats

# lit defines these two before it runs this file.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

site: dict[str, str] = json.loads(Path(lit_config.params["site"]).read_text())
source, build, llvm_bin = Path(site["source"]), Path(site["build"]), Path(site["llvm_bin"])

config.name = "Metamorph"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source / "lit-tests")
config.test_exec_root = str(build / "lit-tests")

config.environment["PATH"] = os.pathsep.join([os.environ["PATH"], str(llvm_bin)])
config.environment["CXX"] = site["cxx"]
config.environment["LC_ALL"] = "C.UTF-8"
for name, value in os.environ.items():
    if name == "HOME" or name.startswith("CCACHE_"):
        config.environment[name] = value


def words(*parts: object) -> str:
    return shlex.join(str(part) for part in parts)


# A name comes before any other that it starts with.
config.substitutions += [
    ("%metamorph", words(build / "bin/metamorph")),
    ("%plugin", words(build / "lib/libmetamorph_plugin.so")),
    ("%clangxx", words(llvm_bin / "clang++")),
    ("%clang", words(llvm_bin / "clang")),
    ("%cxx", words(site["cxx"])),
    ("%cmake", words(site["cmake"])),
    ("%python", words(sys.executable)),
    ("%include", words(build / "include")),
    ("%runtime", words(build / "lib/libmetamorph_runtime.a", "-lgtest", "-pthread")),
    ("%build", words(build)),
    ("%root", words(source)),
    # `%exits 2 command` succeeds only if the command exits with exactly that status.
    ("%exits", words("bash", "-c", '"${@:2}"; [ $? = "$1" ]', "exits")),
]

# `REQUIRES: clang-14` and the like.
config.available_features.add(f"llvm-{site['llvm_major']}")
PROGRAMS = "ccache chromium clang-14 clang-19 clang-22 dpkg-deb gcc git make meson ninja pkg-config"
config.available_features.update(filter(shutil.which, PROGRAMS.split()))
if Path("/usr/src/googletest/CMakeLists.txt").exists():
    config.available_features.add("googletest-sources")
