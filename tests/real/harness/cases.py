"""A case is a set-up, a real build and its expected outcome. One test holds every command to that outcome."""

import json
import os
from dataclasses import dataclass
from typing import Callable, Optional

import pytest

from .reports import describe, errors, finding, first_error, ids, validate
from .tools import program_under_test

STEPS = ("check", "quick", "replay", "explain", "repair")
SAME = "the same as the case's error"
SHELL_VARIABLES = ("_", "PWD", "OLDPWD", "SHLVL")

KERNEL = """#include <cmath>
#include <utility>
__global__ void scale(float *x) { *x = std::sqrt(*x); }
int main() { scale<<<1, 1>>>(nullptr); return std::make_pair(0, 0).first; }
"""


@dataclass
class Case:
    name: str
    # Arranges the machine. k.cu already holds KERNEL.
    setup: Callable
    # The real build: one argument list, or several that run in turn.
    build: tuple = ("nvcc", "k.cu", "-o", "k")
    # The BUILD options that describe it to cudadoctor. With exact=True, `-- BUILD...` follows them.
    options: tuple = ()
    exact: bool = False
    # The first error, or None where the build works.
    error: Optional[str] = None
    # The first error under --quick, where only a trial can tell: None, or another id.
    quick: Optional[str] = SAME
    # Text that the real build prints, to prove that it fails for the intended reason.
    says: str = ""
    # Ids that must be reported as warnings, and ids that must not be reported at all.
    warnings: tuple = ()
    absent: tuple = ()
    # Other ids that `explain` may name first, where the log alone cannot tell; None if it holds no cause.
    explain: Optional[tuple] = ()
    # Whether a change of environment alone makes the build work.
    curable: bool = False
    # What a build leaves behind, removed before it is tried again.
    outputs: tuple = ("k", "build")
    # Called with the machine and the report of `check`, for assertions of the case's own.
    then: Optional[Callable] = None
    # Runs only with --thorough.
    thorough: bool = False

    @property
    def commands(self):
        several = isinstance(self.build[0], (list, tuple))
        return [list(command) for command in self.build] if several else [list(self.build)]

    @property
    def compiles_cuda(self):
        return not self.exact or any(str(word).endswith(".cu") for word in self.commands[0])

    @property
    def check_options(self):
        return [*self.options, *(["--", *self.commands[0]] if self.exact else [])]


class Cases(list):
    """Collects a module's cases: decorate each set-up with `@case(...)`, then assign `test_x = case.test()`."""

    def __call__(self, **expected):
        def add(setup):
            self.add(setup.__name__, setup, **expected)
            return setup

        return add

    def add(self, name, setup, **expected):
        assert all(case.name != name for case in self), f"two cases are called {name}"
        self.append(Case(name, setup, **expected))

    def test(self):
        cases = [pytest.param(case, id=case.name, marks=[pytest.mark.thorough] * case.thorough) for case in self]

        @pytest.mark.parametrize("case", cases)
        def test_case(case, machine, request):
            Comparison(case, machine).run(request.config.getoption("--steps").split(","))

        return test_case


class Comparison:
    """Runs the real build once, then each step against it. Every step that disagrees is reported."""

    def __init__(self, case, machine):
        self.case = case
        self.machine = machine
        self.log = ""
        self.report = None
        self.proven_environments = []

    def run(self, steps):
        self.machine.write("k.cu", KERNEL)
        self.case.setup(self.machine)
        self.real_build()
        failures = []
        for step in (step for step in STEPS if step in steps):
            try:
                getattr(self, step)()
            except AssertionError as failure:
                failures.append(f"[{step}] {failure}")
        if failures:
            pytest.fail("\n\n".join(failures), pytrace=False)

    def build(self, commands, env=None):
        """The last command that ran, and all that the commands printed."""
        log = ""
        for command in commands:
            result = self.machine.run(command, env=env)
            log += result.output
            if result.code != 0:
                break
        return result, log

    def real_build(self):
        result, self.log = self.build(self.case.commands)
        print(result)
        expect((result.code == 0) == (self.case.error is None), "the case is wrong about the real build", result)
        expect(self.case.says in self.log, f"the real build does not say {self.case.says!r}", result)

    def judge(self, expected, *options):
        result = self.machine.doctor("check", "--json", *options, *self.case.check_options)
        report = result.json()
        expect(first_error(report) == expected, f"the first error is not {expected}", describe(report))
        expect(result.code == (1 if expected else 0), f"exit code {result.code}", describe(report))
        for wanted in self.case.warnings:
            expect(wanted in ids(report, "warning"), f"{wanted} is not a warning", describe(report))
        for unwanted in self.case.absent:
            expect(unwanted not in ids(report), f"{unwanted} is a false alarm", describe(report))
        return report

    def check(self):
        before = sorted(os.listdir(self.machine.tmp))
        self.report = self.judge(self.case.error)
        print(describe(self.report))
        if self.case.error is None and self.case.compiles_cuda:
            expect(self.report["trial"]["status"] == "passed", "the trial did not pass", describe(self.report))
        expect(sorted(os.listdir(self.machine.tmp)) == before, "temporary files are left", os.listdir(self.machine.tmp))
        if self.case.then:
            self.case.then(self.machine, self.report)

    def quick(self):
        report = self.judge(self.case.error if self.case.quick == SAME else self.case.quick, "--quick")
        expect(report["trial"]["status"] == "skipped", "--quick ran a trial", describe(report))

    def replay(self):
        if not self.report:
            return
        validate(self.report)
        saved = self.machine.folder / "report.json"
        saved.write_text(json.dumps(self.report))
        # No PATH or HOME, and another folder: the report alone must be enough.
        result = self.machine.doctor("check", "--json", "--from", saved, env=dict.fromkeys(self.machine.env), cwd="/")
        again = result.json()
        expect(severities(again) == severities(self.report), f"it was {severities(self.report)}", describe(again))
        expect(result.code == (1 if errors(again) else 0), f"exit code {result.code}", describe(again))

    def explain(self):
        if self.case.error is None or self.case.explain is None:
            return
        result = self.machine.doctor("explain", "--json", "-", stdin=self.log)
        fitting = (self.case.error, *self.case.explain)
        report = result.json()
        expect(first_error(report) in fitting, f"names none of {fitting}", f"{describe(report)}\n{self.log}")
        expect(result.code == 1, f"exit code {result.code}", self.log)

    def repair(self):
        if not self.case.curable:
            return
        self.build_under_run()
        printed = self.machine.doctor("env", "--shell", "bash", *self.case.options)
        expect(printed.code == 0, "env says that errors remain", printed)
        self.build_after("env", printed.stdout)
        self.build_after("the pasted fix", self.printed_fix())

    def printed_fix(self):
        """The first error's commands, as they stand in the text that users paste from."""
        saved = self.machine.folder / "unredacted.json"
        text = self.machine.doctor("check", "--no-redact", "--report", saved, *self.case.check_options)
        print(text)
        commands = (finding(json.loads(saved.read_text()), self.case.error).get("fix") or {}).get("commands")
        expect(commands, "the first error has no fix to paste", text)
        expect(all(command in text.stdout for command in commands), f"the text does not show {commands}", text)
        return "\n".join(commands)

    def build_under_run(self):
        self.machine.remove(*self.case.outputs)
        first, *rest = self.case.commands
        run = [program_under_test(), "run", *self.case.options]
        result, _ = self.build([[*run, "--", *first], *([*run, "--quick", "--", *command] for command in rest)])
        print(result)
        expect(result.code == 0, "the build fails under run", result)

    def build_after(self, source, script):
        """Evaluate the script in bash, then build in the environment that results, unless that was already done."""
        path = self.machine.folder / "repair.sh"
        path.write_text(f"{script}\n/usr/bin/env -0 >&2\n")
        result = self.machine.run(["/bin/bash", "--norc", "-e", path])
        expect(result.code == 0, f"bash rejects {source}", f"{script}\n{result}")
        pairs = (os.fsdecode(pair).partition("=") for pair in result.stderr_bytes.split(b"\0") if pair)
        env = {name: value for name, _, value in pairs if name not in SHELL_VARIABLES}
        if env not in self.proven_environments:
            self.machine.remove(*self.case.outputs)
            result, _ = self.build(self.case.commands, env={**dict.fromkeys(self.machine.env), **env})
            expect(result.code == 0, f"the build fails after {source}", f"{script}\n{result}")
            self.proven_environments.append(env)


def severities(report):
    return [(found["id"], found["severity"]) for found in report["findings"]]


def expect(condition, complaint, details):
    if not condition:
        raise AssertionError(f"{complaint}\n{details}")
