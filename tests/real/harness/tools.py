"""Where the program under test and the cached toolchains are."""

import os
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[3]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cudadoctor"
TOOLCHAINS = CACHE / "toolchains"


def program_under_test():
    path = Path(os.environ.get("CUDADOCTOR") or REPOSITORY / "build/dev/cudadoctor").resolve()
    if not path.is_file():
        pytest.fail(f"{path} does not exist: build it, or name the program in CUDADOCTOR")
    return path


def toolchain(name):
    """The folder of one of scripts/toolchains' installations. Never write there."""
    if not (TOOLCHAINS / name / ".installed").is_file():
        pytest.skip(f"{name} is not installed: run scripts/toolchains, with micromamba on PATH")
    return TOOLCHAINS / name
