"""What `env` prints, and the fixes that `check` prints, evaluated by real shells."""

import ast
import json
import os
import shutil

import pytest
from harness import finding, layouts, program_under_test, toolchain

# Each would run a command, expand a variable or end a string in one of the shells.
AWKWARD = "a b'c\"d$HOME$(touch pwned)`touch pwned`%PATH%!!&;|*{x,y}\\ \u2019 \u00fc\u6d4b\U0001f600\n\t#~=\x1b[0m\\"
SHELLS = ["bash", "zsh", "fish", "powershell"]
# How each shell applies the output, as the manual says.
EVALUATE = {"bash": 'eval "$({})"', "zsh": 'eval "$({})"', "fish": "{} | source",
            "powershell": "{} | Invoke-Expression"}
LIST_VARIABLES = "/usr/bin/python3 -I -c \"import os; open('{}', 'wb').write(repr(dict(os.environb)).encode())\""


def shell_command(shell):
    if shell == "powershell":
        return [toolchain("powershell") / "bin/pwsh", "-NoProfile", "-NonInteractive", "-File"]
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    return [shutil.which(shell), {"bash": "--norc", "zsh": "--no-rcs", "fish": "--no-config"}[shell]]


def run_script(m, shell, *stages):
    """Runs the stages in one shell, and gives its variables before the first and after each."""
    lines = [LIST_VARIABLES.format("variables-0")]
    for number, stage in enumerate(stages, 1):
        lines += [stage, LIST_VARIABLES.format(f"variables-{number}")]
    script = m.folder / "script.ps1"
    script.write_text("\n".join(lines) + "\n")
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off", "LANG": "C.UTF-8"}
    result = m.run([*shell_command(shell), script], env=quiet)
    print(result)
    assert result.code == 0 and not (m.work / "pwned").exists()
    return [read_variables(m.work / f"variables-{number}") for number in range(len(stages) + 1)]


def read_variables(path):
    return {os.fsdecode(name): os.fsdecode(value) for name, value in ast.literal_eval(path.read_text()).items()}


def changed(before, after):
    return {name: after.get(name) for name in {*before, *after} if before.get(name) != after.get(name)}


@pytest.fixture
def hidden_toolkit(machine):
    """The only toolkit is off PATH, which holds an awkward entry, and CUDA_PATH is stale."""
    root = layouts.installer(machine, on_path=False)
    machine.append_path(f"/opt/{AWKWARD}")
    machine.env.update(CUDA_PATH="/opt/gone", DOCTOR=program_under_test())
    return root


def doctor_in(shell):
    return "& $env:DOCTOR" if shell == "powershell" else '"$DOCTOR"'


@pytest.mark.parametrize("shell", SHELLS)
def test_env_guesses_the_shell_and_keeps_awkward_paths_as_data(machine, hidden_toolkit, shell):
    machine.env["SHELL"] = "/bin/bash" if shell == "fish" else "/usr/bin/fish"
    evaluate = EVALUATE[shell].format(f"{doctor_in(shell)} env --quick")
    saved = machine.folder / "saved"
    before, once, twice, replayed = run_script(
        machine, shell, f"{doctor_in(shell)} env --quick > {saved}\n{evaluate}", evaluate,
        EVALUATE[shell].format(f"/bin/cat {saved}"))
    assert changed(before, once) == {"PATH": f"{hidden_toolkit}/bin:{before['PATH']}", "CUDA_PATH": str(hidden_toolkit)}
    assert AWKWARD in once["PATH"]
    assert once == twice == replayed


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_env_keeps_bytes_that_are_not_utf8(machine, hidden_toolkit, shell):
    machine.append_path(os.fsdecode(b"/opt/caf\xe9'\xc3"))
    before, after = run_script(machine, shell, EVALUATE[shell].format('"$DOCTOR" env --quick'))
    assert after["PATH"] == f"{hidden_toolkit}/bin:{before['PATH']}"


@pytest.mark.parametrize("shell", SHELLS)
def test_a_pasted_fix_keeps_an_awkward_path_as_data(machine, shell):
    machine.env["CUDA_HOME"] = root = f"/opt/{AWKWARD}"
    machine.copy(layouts.installer(machine, root=machine.folder / "cuda", on_path=False) / "bin", f"{root}/bin")
    machine.env["SHELL"] = "pwsh" if shell == "powershell" else shell
    commands = finding(machine.check("--quick", "--no-redact"), "nvcc-not-on-path")["fix"]["commands"]
    before, after = run_script(machine, shell, "\n".join(commands))
    assert after["PATH"] == f"{root}/bin:{before['PATH']}"


def replayed_fix(m, facts, wanted):
    report = {"schema_version": 1, "tool": {"name": "cudadoctor", "version": "0.1.0"}, "facts": facts}
    judged = m.check("--no-redact", "--from", "-", stdin=json.dumps(report))
    return "\n".join(finding(judged, wanted)["fix"]["commands"])


@pytest.mark.parametrize("shell", SHELLS)
def test_a_pasted_fix_takes_an_entry_off_a_list(machine, shell):
    entry = "/opt/" + AWKWARD.replace("\n", "")
    stub = {"path": f"{entry}/libcuda.so.1", "real_path": "/opt/stubs/libcuda.so", "entry": entry, "alone": True}
    real = {"path": "/usr/lib/libcuda.so.1", "real_path": "/usr/lib/libcuda.so.550.54.15"}
    driver = {"libraries": [{**library, "on_load_path": True} for library in (stub, real)], "loads": True,
              "library": stub["path"], "stub": True}
    fix = replayed_fix(machine, {"system": {"os": "linux", "shell": shell}, "driver": driver}, "stub-library-loaded")
    machine.env["LD_LIBRARY_PATH"] = f"{entry}:/opt/a:{entry}:{entry}2"
    _, after = run_script(machine, shell, fix)
    assert after["LD_LIBRARY_PATH"].endswith(f"/opt/a:{entry}2") and after["LD_LIBRARY_PATH"].count(entry) == 1


def later_step(m, variables):
    """The variables of the job's next step, by the runner's rules for its two files."""
    variables, lines = dict(variables), iter((m.work / "env").read_text().split("\n")[:-1])
    for line in lines:
        name, separator, rest = line.partition("=" if "=" in line.split("<<")[0] else "<<")
        variables[name] = rest if separator == "=" else "\n".join(iter(lines.__next__, rest))
    folders = dict.fromkeys(reversed((m.work / "path").read_text().splitlines()))
    return {**variables, "PATH": ":".join([*folders, variables["PATH"]])}


def test_github_passes_the_changes_to_later_steps(machine, hidden_toolkit):
    machine.env.update(GITHUB_ENV=machine.write("env", "EARLIER=1\n"), GITHUB_PATH=machine.write("path", ""))
    steps = []
    for _ in range(2):
        result = machine.doctor("env", "--quick", "--shell", "github")
        assert (result.code, result.stdout) == (0, ""), result
        steps.append(later_step(machine, machine.env))
    assert changed(machine.env, steps[0]) == {"PATH": f"{hidden_toolkit}/bin:{machine.env['PATH']}",
                                              "CUDA_PATH": str(hidden_toolkit), "EARLIER": "1"}
    assert steps[0] == steps[1]


def test_github_says_which_file_it_lacks(machine, hidden_toolkit):
    result = machine.doctor("env", "--quick", "--shell", "github", env={"GITHUB_ENV": "env"})
    assert result.code == 2 and "GITHUB_PATH" in result.stderr, result
    result = machine.doctor("env", "--quick", "--shell", "github", env={"GITHUB_ENV": "/dev/full", "GITHUB_PATH": "p"})
    assert result.code == 2 and "No space left on device" in result.stderr, result
