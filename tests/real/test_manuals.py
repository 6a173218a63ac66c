"""The installed man page and completions, in man and in the real shells."""

import json
import os
import pty
import re
import select
import subprocess

import pytest
from harness import process, toolchain
from shipped import BUILD, ENV, succeed

COMMANDS = ["check", "explain", "env", "run", "diff", "attach", "rules"]

# What is typed before Tab, and the last word after it.
COMPLETIONS = {
    "cudadoctor expl": "explain",
    "cudadoctor --qui": "--quick",
    "cudadoctor check --qui": "--quick",
    "cudadoctor attach --dry": "--dry-run",
    "cudadoctor check --dry": "--dry",
    "cudadoctor query": "query",
    "cudadoctor check --format mark": "markdown",
    "cudadoctor check --quick --format=mark": "--format=markdown",
    "cudadoctor env --shell powers": "powershell",
    "cudadoctor check --require cublas,curan": "cublas,curand",
    "cudadoctor check --ignore nvcc-sym": "nvcc-symlinked",
    "cudadoctor rules host-compiler-uns": "host-compiler-unsupported",
    "cudadoctor explain fail": "failed.log",
    "cudadoctor check --from sav": "saved.json",
    "cudadoctor check --project proj": "project",
    "cudadoctor check -- nvcc --qui": "--qui",
}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    succeed("cmake", "--install", BUILD / "release", "--prefix", folder)
    return folder


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "failed.log").touch()
    (tmp_path / "saved.json").touch()
    (tmp_path / "project").mkdir()
    return tmp_path


def test_man_page_has_every_command_and_option(prefix):
    shown = succeed("man", "--warnings", "cudadoctor", env={"MANPATH": str(prefix / "share/man"), "MANWIDTH": "200"})
    assert shown.stderr == ""
    for command in COMMANDS:
        assert f"cudadoctor {command} " in shown.stdout
        options = re.findall(r"--[a-z][a-z-]+", succeed(prefix / "bin/cudadoctor", command, "--help").stdout)
        assert options and [option for option in options if option not in shown.stdout] == []


def typed_with_tab(shell, set_up, folder):
    """Types each line and a Tab at a terminal, and gives the line that the shell then holds."""
    terminal, inside = pty.openpty()
    child = process.start(["/usr/bin/setsid", "--wait", "--ctty", *shell], stdin=inside, stdout=inside, stderr=inside,
                          cwd=folder, env={**ENV, "HOME": str(folder), "TERM": "dumb"})
    os.close(inside)

    def enter(keys):
        os.write(terminal, keys.encode() + b"\n")
        screen = b""
        while not (found := re.search(rb"<<([^%\n]*)>>.*ready:", screen, re.DOTALL)):
            assert select.select([terminal], [], [], 60)[0], screen
            screen += os.read(terminal, 4096)
        return found[1].decode()

    try:
        enter(f"{set_up}; PS1=ready:; cudadoctor() {{ printf '<<%s>>' \"$*\"; }}; cudadoctor")
        return {line: enter(line + "\t") for line in COMPLETIONS}
    finally:
        os.close(terminal)
        try:
            child.wait(10)
        except subprocess.TimeoutExpired:
            child.kill()


def in_bash(prefix, folder):
    script = prefix / "share/bash-completion/completions/cudadoctor"
    return typed_with_tab(["bash", "--norc"], f"source {script}", folder)


def in_bash_with_bash_completion(prefix, folder):
    set_up = f"XDG_DATA_DIRS={prefix}/share; source /usr/share/bash-completion/bash_completion"
    return typed_with_tab(["bash", "--norc"], set_up, folder)


def in_zsh(prefix, folder):
    set_up = f"fpath+={prefix}/share/zsh/site-functions; autoload compinit; compinit -u -D"
    return typed_with_tab(["zsh", "--no-rcs"], set_up, folder)


def agreed(line, offered):
    """What Tab would insert: the part that all the offers share."""
    return os.path.commonprefix(offered) if offered else line


def in_fish(prefix, folder):
    script = "source $argv[1]; for line in $argv[2..]; echo (complete -C $line | string split -f1 \\t); end"
    shown = succeed("fish", "--no-config", "-c", script, prefix / "share/fish/vendor_completions.d/cudadoctor.fish",
                    *COMPLETIONS, cwd=folder, env={"HOME": str(folder), "PATH": f"{prefix}/bin:{ENV['PATH']}"})
    assert shown.stderr == ""
    return {line: agreed(line, words.split()) for line, words in zip(COMPLETIONS, shown.stdout.splitlines())}


def in_powershell(prefix, folder):
    (folder / "tab.ps1").write_text("""
        . $args[0]
        $args | Select-Object -Skip 1 | ForEach-Object {
            $found = TabExpansion2 $_ $_.Length
            $head = $_.Substring(0, [Math]::Max(0, $found.ReplacementIndex))
            ConvertTo-Json -Compress @($found.CompletionMatches | ForEach-Object { $head + $_.CompletionText })
        }""")
    env = {"HOME": str(folder), "DOTNET_ROOT": str(toolchain("powershell") / "lib/dotnet"),
           "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    shown = succeed(toolchain("powershell") / "bin/pwsh", "-NoProfile", "-File", "tab.ps1",
                    prefix / "share/cudadoctor/cudadoctor.ps1", *COMPLETIONS, cwd=folder, env=env)
    assert shown.stderr == ""
    return {line: agreed(line, json.loads(offered)) for line, offered in zip(COMPLETIONS, shown.stdout.splitlines())}


@pytest.mark.parametrize("complete", [in_bash, in_bash_with_bash_completion, in_zsh, in_fish, in_powershell])
def test_completion(prefix, folder, complete):
    last_words = {line: after.split()[-1].removeprefix("./").rstrip("/=,")
                  for line, after in complete(prefix, folder).items()}
    assert last_words == COMPLETIONS
