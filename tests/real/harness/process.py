"""Run a program with limits on its time and output."""

import json
import os
import shlex
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass

import pytest

TIME_LIMIT_SECONDS = 300
OUTPUT_LIMIT_BYTES = 16 << 20
FILE_LIMIT_BYTES = 2 << 30
SANITIZER_REPORTS = ("ERROR: AddressSanitizer", "ERROR: LeakSanitizer", ": runtime error: ")


@dataclass
class Result:
    argv: list
    code: int
    stdout_bytes: bytes
    stderr_bytes: bytes

    @property
    def stdout(self):
        return self.stdout_bytes.decode(errors="replace")

    @property
    def stderr(self):
        return self.stderr_bytes.decode(errors="replace")

    @property
    def output(self):
        return self.stdout + self.stderr

    def json(self):
        """Standard output as a document; anything else on it, or invalid UTF-8, fails the test."""
        try:
            return json.loads(self.stdout_bytes.decode())
        except ValueError as error:
            raise AssertionError(f"standard output is not one JSON document: {error}\n{self}") from None

    def __str__(self):
        return f"$ {shlex.join(self.argv)}\n{self.stdout[:6000]}{self.stderr[:6000]}[exit {self.code}]"

    __repr__ = __str__


def start(argv, **options):
    """Start a program in a session of its own, so that all it starts can be ended with it."""
    limits = ["/usr/bin/prlimit", f"--fsize={FILE_LIMIT_BYTES}", "--core=0", "--"]
    return subprocess.Popen([*limits, *map(str, argv)], start_new_session=True, **options)


def captured(file):
    file.seek(0)
    return file.read(OUTPUT_LIMIT_BYTES)


def run(argv, *, env=None, cwd=None, stdin=b"", timeout=TIME_LIMIT_SECONDS, prefix=()):
    """Run argv in exactly the environment env. prefix is a launcher that messages leave out."""
    argv = [str(word) for word in argv]
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        child = start([*prefix, *argv], env=env or {}, cwd=cwd, stdin=subprocess.PIPE, stdout=out, stderr=err)
        try:
            child.communicate(stdin.encode() if isinstance(stdin, str) else stdin, timeout=timeout)
        except subprocess.TimeoutExpired:
            pytest.fail(f"still running after {timeout} s: {shlex.join(argv)}")
        finally:
            if child.poll() is None:
                os.killpg(child.pid, signal.SIGKILL)
                child.wait()
        result = Result(argv, child.returncode, captured(out), captured(err))
    assert not any(text in result.stderr for text in SANITIZER_REPORTS), str(result)
    return result


def wait_until(condition, complaint, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, complaint()
        time.sleep(0.02)
