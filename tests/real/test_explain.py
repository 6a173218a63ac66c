"""`explain` and `check --log` on what real tools print. Each broken toolchain is explained in its own case."""

import pytest

from harness import KERNEL, finding, first_error, ids, layouts, validate

PROJECT = "cmake_minimum_required(VERSION 3.18)\nproject(k CUDA)\nadd_executable(k k.cu)\n"
BAD_ARCH = "nvcc fatal   : Unsupported gpu architecture 'compute_30'\n"

OWN_BUGS = {
    "syntax": "int main() { return 0 }",
    "own_header": '#include "cuda_helpers.h"\nint main() {}',
    "host_call": "int f() { return 1; }\n__global__ void k(int *p) { *p = f(); }\nint main() {}",
    "shared_memory": "__global__ void k(int *p) { __shared__ int s[99999]; s[*p] = 1; __syncthreads();\n"
                     "*p = s[p[1]]; }\nint main() {}",
    "undefined_symbol": "int f();\nint main() { return f(); }",
    "misused_template": "#include <vector>\nstd::vector<const int> v;\nint main() {}",
}


def output_of(machine, *argv):
    result = machine.run(list(argv))
    return result.code, result.stdout + result.stderr


def explain(machine, *arguments, **options):
    result = machine.doctor("explain", "--json", *arguments, **options)
    return result.code, result.json()


@pytest.mark.parametrize("bug", OWN_BUGS)
def test_a_bug_in_the_source_is_no_toolchain_cause(machine, bug):
    layouts.installer(machine, "12.4")
    machine.write("bug.cu", OWN_BUGS[bug] + "\n")
    machine.write("Makefile", "bug.cu.o:\n\tnvcc -v bug.cu -o bug\n")
    code, log = output_of(machine, "make")
    assert code != 0

    result = machine.doctor("explain", stdin=log)
    assert result.code == 0, log
    assert "No toolchain cause" in result.stdout


def fail_to_configure(machine, cmake):
    layouts.installer(machine, "12.4")
    layouts.cmake(machine, cmake)
    machine.write("k.cu", KERNEL)
    machine.write("CMakeLists.txt", PROJECT)
    machine.env["CUDAHOSTCXX"] = str(layouts.gcc(machine, 14))
    code, log = output_of(machine, "cmake", "-B", "build")
    assert code != 0
    return log


def test_a_build_folder_holds_the_real_error(machine):
    fail_to_configure(machine, "cmake-3.23")
    code, report = explain(machine, "build")
    assert (code, first_error(report)) == (1, "host-compiler-unsupported")
    commands = finding(report, "host-compiler-unsupported")["fix"]["commands"]
    assert commands == ["export CUDAHOSTCXX=/usr/bin/g++-13", "apt-get install g++-13"]


def test_a_newer_cmake_prints_that_error_but_does_not_record_it(machine):
    printed = fail_to_configure(machine, "cmake-4")
    assert first_error(explain(machine, stdin=printed)[1]) == "host-compiler-unsupported"
    code, report = explain(machine, "build")
    assert (code, ids(report)) == (1, ["cause-not-in-log"])
    assert "Configure again" in finding(report, "cause-not-in-log")["fix"]["summary"]


def test_only_the_last_run_in_a_build_folder_counts(machine):
    layouts.installer(machine, "12.4")
    layouts.cmake(machine, "cmake-4")
    machine.write("k.cu", KERNEL)
    machine.write("CMakeLists.txt", PROJECT)
    assert output_of(machine, "cmake", "-B", "build", "-DCMAKE_CUDA_FLAGS=-std=c++26")[0] != 0
    assert first_error(explain(machine, "build")[1]) == "cxx-standard-unsupported"

    assert output_of(machine, "cmake", "-B", "build", "-DCMAKE_CUDA_FLAGS=")[0] == 0
    assert "c++26" in (machine.work / "build/CMakeFiles/CMakeConfigureLog.yaml").read_text()
    code, report = explain(machine, "build")
    assert (code, ids(report)) == (0, [])


def test_verbose_output_tells_a_linked_nvcc_from_a_missing_header(machine):
    machine.link("/usr/local/bin/nvcc", layouts.installer(machine, "12.4", on_path=False) / "bin/nvcc")
    machine.write("k.cu", KERNEL)
    plain = output_of(machine, "nvcc", "k.cu")[1]
    assert ids(explain(machine, stdin=plain)[1]) == ["toolkit-incomplete", "nvcc-symlinked"]
    verbose = output_of(machine, "nvcc", "-v", "k.cu")[1]
    assert ids(explain(machine, stdin=verbose)[1]) == ["nvcc-symlinked"]

    report = machine.check("--quick", "--log", "-", stdin=plain)
    assert ids(report)[0] == "nvcc-symlinked" and "toolkit-incomplete" not in ids(report)
    assert any(line.startswith("standard input, line 1:") for line in finding(report, "nvcc-symlinked")["evidence"])


def test_a_log_turns_the_machines_warning_into_an_error(machine):
    layouts.installer(machine, "12.6")
    machine.write("blas.cu", "#include <cublas_v2.h>\n")
    machine.write("build.log", output_of(machine, "nvcc", "-c", "blas.cu")[1])
    assert finding(machine.check("--quick"), "cublas-missing")["severity"] == "warning"

    assert machine.doctor("check", "--quick", "--log", "build.log", "--report", "report.json").code == 1
    replayed = machine.check("--from", "report.json")
    assert first_error(replayed) == "cublas-missing"
    assert any("build.log, line 1:" in line for line in finding(replayed, "cublas-missing")["evidence"])


def test_the_output_options_apply(machine):
    machine.write("build.log", "make: Entering directory\n/home/kim/ops: " + BAD_ARCH)
    code, report = explain(machine, "build.log")
    validate(report)
    assert (code, report["verdict"], report["trial"]["status"]) == (1, "fail", "skipped")
    assert finding(report, "arch-unsupported")["evidence"][0].startswith("line 2: ")
    assert "kim" not in str(report)

    assert machine.doctor("explain", "--fail-on", "never", "build.log").code == 0
    assert machine.doctor("explain", "--ignore", "arch-unsupported", "build.log").code == 0
    for form in ("markdown", "github", "junit"):
        assert "arch-unsupported" in machine.doctor("explain", "--format", form, "build.log").stdout


def test_what_cannot_be_read_is_refused_with_the_reason(machine):
    machine.mkdir("empty")
    for name, reason in {"absent.log": "No such file", "empty": "CMakeConfigureLog.yaml"}.items():
        result = machine.doctor("explain", name)
        assert (result.code, result.stdout) == (2, "")
        assert name in result.stderr and reason in result.stderr
