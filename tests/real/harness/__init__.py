"""Set up real toolchains on a private machine, and compare cudadoctor's verdict with the real build."""

from . import layouts
from .cases import KERNEL, STEPS, Case, Cases
from .machine import Machine
from .process import Result, run, wait_until
from .reports import errors, finding, first_error, ids, validate
from .tools import CACHE, REPOSITORY, program_under_test, toolchain

__all__ = [
    "CACHE",
    "KERNEL",
    "REPOSITORY",
    "STEPS",
    "Case",
    "Cases",
    "Machine",
    "Result",
    "errors",
    "finding",
    "first_error",
    "ids",
    "layouts",
    "program_under_test",
    "run",
    "toolchain",
    "validate",
    "wait_until",
]
