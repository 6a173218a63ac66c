"""What the tests of a rehearsal share."""

import json
import os

from harness import first_error, layouts, validate
from harness.reports import describe

KERNEL = "__global__ void kernel() {}\nint main() { kernel<<<1, 1>>>(); }\n"
HEAD = "cmake_minimum_required(VERSION 3.20)\n"
PLAIN = f"{HEAD}project(p CUDA)\nadd_executable(k k.cu)\n"
OPTIONAL = f'{HEAD}project(p CXX)\noption(USE_CUDA "" OFF)\n'
CONFIGURE = ["cmake", "-B", "build"]
NINJA = [*CONFIGURE, "-G", "Ninja"]
BUILD = ["cmake", "--build", "build"]
CUBLAS = "find_package(CUDAToolkit REQUIRED)\ntarget_link_libraries(k CUDA::cublas)\n"


def without_cublas(m, **options):
    root = layouts.installer(m, **options)
    m.admin("sh", "-c", 'rm "$0"/include/cublas* "$0"/lib64/libcublas* "$0"/lib64/stubs/libcublas*', root)
    return root


def files_in(folder):
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in folder.rglob("*")}


def rehearse(m, *command):
    """The report. The user's folders must be as they were, and the report alone must give the same findings."""
    before = files_in(m.work)
    report = m.check("--no-redact", "--", *command)
    assert files_in(m.work) == before and not os.listdir(m.tmp)
    validate(report)
    saved = m.folder / "report.json"
    saved.write_text(json.dumps(report))
    again = m.doctor("check", "--json", "--no-redact", "--from", saved, cwd="/").json()
    assert (again["findings"], again["unjudged"]) == (report["findings"], report["unjudged"])
    return report


def builds(m, *commands):
    return all(m.run(command).code == 0 for command in commands)


def agree(m, error, command, *then):
    """The rehearsal names this error or none, and the real build then fails or works."""
    report = rehearse(m, *command)
    assert first_error(report) == error, describe(report)
    assert builds(m, command, *then) == (error is None)
    m.remove("build", "k", "k.o")
    return report


def cure(m, error, command, *then):
    """Gives the script of `env`, after which the real build works."""
    result = m.doctor("env", "--shell", "bash", "--", *command)
    assert result.code == 0 and f"repaired[{error}]" in result.stderr, str(result)
    m.remove("build")
    for step in (command, *then):
        built = m.run(["/bin/bash", "-c", f'{result.stdout}\nexec "$@"', "bash", *step])
        assert built.code == 0, f"{result}\n{built}"
    return result.stdout


def row(report, subject):
    return next(found for found in report["overview"] if found["subject"] == subject)


# CMake


# Make


def makefile(m, *recipe, before=""):
    m.write("Makefile", f"{before}\nk: k.cu\n" + "".join(f"\t{line}\n" for line in recipe))


# Meson, and nvcc itself
