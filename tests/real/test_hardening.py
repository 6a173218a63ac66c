"""cudadoctor on a damaged machine, and beside files that it must never run."""

import contextlib
import json
import os
import subprocess

import pytest
from harness import errors, finding, first_error, layouts, validate
from harness.layouts import installer

OLD_REPORT = '{"schema_version": 1, "tool": {"name": "cudadoctor"}, "facts": {}}\n'
PROGRAMS = ("nvcc", "gcc", "g++", "g++-12", "cc", "c++", "clang++", "cmake", "ninja", "python", "python3", "ptxas",
            "nvidia-smi", "nvc++", "ld", "as", "cc1plus")


@pytest.fixture
def broken(machine):
    """A machine with one error, which --quick sees."""
    installer(machine)
    layouts.gcc(machine, 14, default=True)
    return machine


def status_and_errors(machine, argv, **options):
    child = machine.start(argv, stderr=subprocess.PIPE, **options)
    _, stderr = child.communicate(timeout=120)
    return child.returncode, stderr.decode()


# Output that cannot be written


@pytest.mark.parametrize("arguments", [("check", "--quick"), ("check", "--quick", "--json"), ("rules",), ("--help",)],
                         ids=" ".join)
def test_standard_output_on_a_full_disk(broken, cudadoctor, arguments):
    with open("/dev/full", "wb") as full:
        code, stderr = status_and_errors(broken, [cudadoctor, *arguments], stdout=full)
    assert code == 2
    assert "No space left" in stderr


def test_closed_pipe(broken, cudadoctor):
    reader, writer = os.pipe()
    os.close(reader)
    code, _ = status_and_errors(broken, [cudadoctor, "check", "--json", "--report", "r.json"], stdout=writer)
    os.close(writer)
    assert code == 2
    assert os.listdir(broken.tmp) == []
    assert first_error(json.loads(broken.read("r.json"))) == "host-compiler-unsupported"


def test_closed_standard_streams(broken, cudadoctor):
    """Files that it opens get the numbers 0 to 2, and must not receive what is meant for those."""
    closing = "import os, sys; os.closerange(0, 3); os.execv(sys.argv[1], sys.argv[1:])"
    result = broken.run(["/usr/bin/python3", "-c", closing, cudadoctor, "check", "--report", "r.json"])
    assert result.code in (1, 2)
    assert errors(json.loads(broken.read("r.json"))) == ["host-compiler-unsupported"]


def test_report_on_a_full_disk_keeps_the_old_one(broken):
    disk = broken.mount_empty("/opt/disk", "size=4k")
    broken.write(disk / "r.json", OLD_REPORT)
    result = broken.doctor("check", "--quick", "--report", disk / "r.json")
    assert result.code == 2
    assert "r.json" in result.stderr and "No space left" in result.stderr
    assert "host-compiler-unsupported" in result.stdout
    assert broken.read(disk / "r.json") == OLD_REPORT
    assert broken.admin("ls", "-A", disk).stdout == "r.json\n"


def test_report_over_the_file_size_limit_keeps_the_old_one(machine, cudadoctor):
    machine.write("r.json", OLD_REPORT)
    argv = ["prlimit", "--fsize=200", cudadoctor, "check", "--quick", "--report", "r.json"]
    code, stderr = status_and_errors(machine, argv, stdout=subprocess.DEVNULL)
    assert code == 2
    assert "r.json" in stderr
    assert machine.read("r.json") == OLD_REPORT
    assert os.listdir(machine.work) == ["r.json"]


@pytest.mark.parametrize("path", ["gone/r.json", ".", "/opt/locked/r.json"])
def test_report_that_cannot_be_created(machine, path):
    machine.mount_empty("/opt/locked", "mode=555")
    machine.unprivileged = True
    result = machine.doctor("check", "--quick", "--report", path)
    assert result.code == 2
    assert path in result.stderr
    assert os.listdir(machine.work) == []


def test_report_is_kept_after_wrong_usage(machine):
    machine.write("r.json", OLD_REPORT)
    assert machine.doctor("check", "--report", "r.json", "--from", "gone.json").code == 2
    assert machine.read("r.json") == OLD_REPORT


def test_report_keeps_a_link_and_private_permissions(machine):
    machine.write("real.json", OLD_REPORT, mode="600")
    machine.link("r.json", "real.json")
    assert machine.doctor("check", "--quick", "--report", "r.json").code == 1
    assert (machine.work / "r.json").is_symlink()
    assert first_error(json.loads(machine.read("real.json"))) == "nvcc-not-found"
    assert (machine.work / "real.json").stat().st_mode & 0o777 == 0o600


def test_report_into_a_fifo_does_not_replace_it(machine):
    fifo = machine.work / "pipe"
    os.mkfifo(fifo)
    reader = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
    assert machine.doctor("check", "--quick", "--report", fifo).code == 1
    assert fifo.is_fifo()
    assert first_error(json.loads(os.read(reader, 1 << 16))) == "nvcc-not-found"
    os.close(reader)


# A poor environment


@pytest.mark.parametrize("home", [None, "", "/", "/gone"])
def test_no_home(broken, home):
    report = broken.check("--quick", env={"HOME": home})
    assert errors(report) == ["host-compiler-unsupported"]
    assert "/usr/local/cuda-12.4/" in str(report["findings"][0]["evidence"])


@pytest.mark.parametrize("path", [None, "", ":"])
def test_empty_path(broken, path):
    report = broken.check(env={"PATH": path, "HOME": None})
    assert first_error(report) == "nvcc-not-on-path"
    validate(report)


def test_current_folder_is_gone(broken, cudadoctor):
    leaving = "import os, sys; os.mkdir('a'); os.chdir('a'); os.rmdir('../a'); os.execv(sys.argv[1], sys.argv[1:])"
    result = broken.run(["/usr/bin/python3", "-c", leaving, cudadoctor, "check", "--json", "--quick"])
    assert first_error(result.json()) == "host-compiler-unsupported"


def test_children_are_ignored_by_the_parent(broken, cudadoctor):
    """SIGCHLD stays ignored across exec, and then the kernel keeps no exit status to collect."""
    result = broken.run(["/usr/bin/env", "--ignore-signal=CHLD", cudadoctor, "check", "--json"])
    assert errors(result.json()) == ["host-compiler-unsupported"]
    assert result.json()["trial"]["status"] == "failed"


def test_user_who_is_not_root_in_a_read_only_folder(machine):
    installer(machine)
    machine.unprivileged = True
    report = machine.check(cwd=machine.mount_empty("/opt/source", "ro"), env={"LC_ALL": "de_DE.UTF-8"})
    assert (errors(report), report["trial"]["status"]) == ([], "passed")


def test_many_runs_at_once(broken, cudadoctor):
    argv = [cudadoctor, "check", "--report", "r.json", "--timeout", "120"]
    complaints = broken.folder / "stderr"
    with open(complaints, "ab") as stderr:
        runs = [broken.start(argv, stdout=subprocess.DEVNULL, stderr=stderr) for _ in range(8)]
    saved = broken.work / "r.json"
    while any(each.poll() is None for each in runs):
        if saved.exists():
            assert errors(json.loads(saved.read_text())) == ["host-compiler-unsupported"]
        with contextlib.suppress(subprocess.TimeoutExpired):
            runs[-1].wait(0.005)
    # A sanitizer exits with 1 too.
    assert ([each.returncode for each in runs], complaints.read_text()) == ([1] * 8, "")
    assert (os.listdir(broken.work), os.listdir(broken.tmp)) == (["r.json"], [])


# Planted programs


@pytest.fixture
def planted(machine):
    """A working machine whose current folder is full of programs; none may have run when the test ends."""
    installer(machine)
    record = machine.folder / "ran"
    for folder in ("", "bin", "venv/bin", "cuda/bin"):
        (machine.work / folder).mkdir(parents=True, exist_ok=True)
        for name in PROGRAMS:
            (machine.work / folder / name).write_text(f'#!/bin/sh\necho "$0 $*" >> {record}\n')
            (machine.work / folder / name).chmod(0o755)
    yield machine
    assert not record.exists(), f"started: {record.read_text()}"


def test_the_trap_works(machine, planted):
    machine.doctor("check", "--quick", "--nvcc", "./nvcc")
    assert "nvcc" in (machine.folder / "ran").read_text()
    (machine.folder / "ran").unlink()


def test_programs_in_the_current_folder(planted):
    assert errors(planted.check()) == []


def test_programs_in_the_current_folder_that_path_happens_to_reach(planted):
    report = planted.check("--quick", env={"PATH": ".:/usr/bin"})
    assert errors(report) == []
    assert "--nvcc" in str(finding(report, "probe-failed"))


def test_programs_in_the_current_folder_without_a_path(planted):
    assert errors(planted.check(env={"PATH": None}))


@pytest.mark.parametrize("files", [
    {"CMakeLists.txt": "set(CMAKE_CUDA_COMPILER {0}/cuda/bin/nvcc)\nset(CMAKE_CUDA_HOST_COMPILER {0}/g++)\n"
                       "execute_process(COMMAND {0}/cc)\nproject(p CUDA)\n"},
    {"CMakeCache.txt": "CMAKE_CUDA_COMPILER:FILEPATH={0}/cuda/bin/nvcc\nCMAKE_CXX_COMPILER:FILEPATH={0}/c++\n"
                       "CMAKE_COMMAND:INTERNAL={0}/cmake\nCMAKE_MAKE_PROGRAM:FILEPATH={0}/ninja\n"},
    {"CMakeCache.txt": "CMAKE_CUDA_COMPILER:FILEPATH=/usr/local/cuda-12.4/bin/nvcc\n"
                       "CMAKE_CUDA_HOST_COMPILER:FILEPATH={0}/g++\nCMAKE_CUDA_FLAGS:STRING=-ccbin {0}/gcc\n"},
], ids=["source", "cached_nvcc", "cached_host_compiler"])
def test_programs_named_by_a_project(planted, files):
    for name, text in files.items():
        planted.write(name, text.format(planted.work))
    validate(planted.check())


@pytest.mark.parametrize("flags", [
    "-ccbin {0}/g++",
    "-ccbin .",
    "-Xcompiler -B{0} -Xcompiler -wrapper,{0}/cc -arbin {0}/cc -Xlinker -plugin={0}/ld -run",
    "-I'$({0}/cc)' -DA='`{0}/cc`' -L'\";{0}/cc;\"' -l'm;{0}/cc'",
    "-DA=$({0}/cc) -I`{0}/cc` -L;{0}/cc; -lm;{0}/cc",
    "-std=$({0}/cc) -arch=`{0}/cc`",
], ids=["ccbin", "ccbin_folder", "passed_through", "quoted_shell_words", "shell_words", "in_choices"])
@pytest.mark.parametrize("source", ["options_file", "command_file"])
def test_programs_named_by_a_file_of_flags(planted, source, flags):
    """nvcc hands its values to a shell, so even a safe option's value could start a program."""
    flags = flags.format(planted.work)
    if source == "options_file":
        arguments = ("--", "nvcc", "k.cu", "-optf", planted.write("flags.rsp", flags))
    else:
        arguments = ("--command-file", planted.write("command.txt", f"nvcc k.cu {flags}\n"))
    assert planted.doctor("check", *arguments).code in (0, 1)


def test_nvcc_named_by_a_command_file(planted):
    planted.write("command.txt", f"{planted.work}/cuda/bin/nvcc -c k.cu && {planted.work}/cc\n")
    assert planted.check("--command-file", "command.txt")["trial"]["status"] == "skipped"


@pytest.mark.parametrize("profile, options", [
    ("compiler-bindir = {0}/g++", ()),
    ("PATH += {0}/bin:", ("--ccbin", "g++")),
], ids=["its_compiler", "its_folders"])
def test_programs_named_by_the_profile_of_such_an_nvcc(planted, profile, options):
    planted.write("cuda/bin/nvcc.profile", profile.format(planted.work))
    planted.write("command.txt", f"{planted.work}/cuda/bin/nvcc -c k.cu\n")
    validate(planted.check("--command-file", "command.txt", *options))


def test_link_to_the_real_toolkit_with_a_command_in_its_name(planted):
    link = planted.link("$(${TRAP})", "/usr/local/cuda-12.4/bin")
    planted.write("command.txt", f"'{planted.work / link}/nvcc' -c k.cu\n")
    report = planted.check("--command-file", "command.txt", env={"TRAP": planted.work / "cc"})
    assert report["trial"]["status"] == "skipped"


def test_programs_named_by_an_options_file_in_a_variable(planted):
    planted.write("flags.rsp", f"-Xcompiler -B{planted.work}/ -DA=1")
    report = planted.check(env={"NVCC_APPEND_FLAGS": "-optf flags.rsp"})
    assert (errors(report), report["trial"]["status"]) == ([], "passed")


def test_env_does_not_follow_a_fix_to_the_nvcc_of_a_project(planted):
    planted.write("cuda/bin/nvcc.profile", "TOP = $(_HERE_)/..\n")
    planted.write("CMakeLists.txt", f"set(CMAKE_CUDA_COMPILER {planted.work}/cuda/bin/nvcc)\nproject(p CUDA)\n")
    assert str(planted.work) not in planted.doctor("env", "--quick", env={"CUDA_HOME": "/gone"}).stdout


def test_programs_named_by_a_log(planted):
    planted.write("build.log", f"{planted.work}/nvcc -ccbin {planted.work}/g++ k.cu\n"
                               "nvcc fatal   : Failed to preprocess host compiler properties.\n")
    assert planted.doctor("check", "--quick", "--log", "build.log").code in (0, 1)
    assert planted.doctor("explain", "build.log").code == 1


def test_programs_named_by_a_report(planted):
    text = planted.doctor("check", "--quick", "--json", "--no-redact").stdout
    for real, trap in (("/usr/local/cuda-12.4", "cuda"), ("/usr/bin", "bin")):
        assert real in text
        text = text.replace(real, str(planted.work / trap))
    planted.write("r.json", text)
    validate(planted.check("--from", "r.json"))
    assert planted.doctor("diff", "r.json", "r.json").code == 0
