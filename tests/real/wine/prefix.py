"""A private Wine prefix with a running server, and the stand-in programs, built from their sources."""

import atexit
import os
import shutil
import subprocess
from pathlib import Path

import pytest

STANDINS = Path(__file__).resolve().parent.parent / "standins"
COMPILER = "x86_64-w64-mingw32-gcc"
LIMIT_SECONDS = 180


def wine_command():
    """Debian's Wine has no preloader, so a randomly placed heap can take an address that Windows programs need."""
    fixed = ["setarch", "--addr-no-randomize"]
    allowed = subprocess.run([*fixed, "true"], capture_output=True, timeout=LIMIT_SECONDS).returncode == 0
    return [*fixed, "wine"] if allowed else ["wine"]


class Prefix:
    _shared = None

    @classmethod
    def shared(cls, tmp_path_factory):
        """A new prefix takes seconds, so one serves all the tests of a process."""
        for tool in ("wine", "wineserver", COMPILER, "cpp"):
            if not shutil.which(tool):
                pytest.skip(f"{tool} is not installed")
        if not cls._shared:
            cls._shared = cls(tmp_path_factory.mktemp("wine"))
        return cls._shared

    def __init__(self, folder):
        self.folder = folder
        self.wine = wine_command()
        self.drive = folder / "prefix" / "drive_c"
        self.registry_changes = []  # the launcher makes them before it starts the next program
        self.env = {"PATH": "/usr/bin:/bin", "HOME": str(folder), "LANG": "C.UTF-8", "WINEDEBUG": "-all",
                    "WINEPREFIX": str(folder / "prefix"), "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe="}
        (folder / "prefix").mkdir()
        atexit.register(self.close)
        self._quietly("wineserver", "--persistent")
        self._quietly(*self.wine, "wineboot", "--init")
        for source in STANDINS.glob("*.c"):
            subprocess.run([COMPILER, "-Wall", "-Wextra", "-Werror", "-s", source, "-o", self.standin(source.stem)],
                           check=True, timeout=LIMIT_SECONDS)

    def _quietly(self, *command, check=True):
        """Wine's services outlive the command, and would hold a pipe open."""
        subprocess.run(command, env=self.env, check=check, timeout=LIMIT_SECONDS, stdin=subprocess.DEVNULL,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def standin(self, name):
        return self.folder / f"{name}.exe"

    def launch(self, command_line, env, folder, parent, stdin):
        request, launcher = self.folder / "request", self.folder / "parents" / parent
        block = [f"{name}={env[name]}" for name in sorted(env, key=str.upper)]
        changes, self.registry_changes = self.registry_changes, []
        request.write_bytes("\0".join([*changes, "", folder, command_line, *block, "", ""]).encode("utf-16-le"))
        if not launcher.exists():
            launcher.parent.mkdir(exist_ok=True)
            os.link(self.standin("launch"), launcher)
        return subprocess.run([*self.wine, launcher, windows_path(request)], env=self.env, input=stdin, cwd=self.folder,
                              capture_output=True, timeout=LIMIT_SECONDS)

    def close(self):
        self._quietly("wineserver", "--kill", check=False)
        shutil.rmtree(self.folder, ignore_errors=True)


def windows_path(path):
    """How a Windows program names a file of this system."""
    return "Z:" + str(Path(path).resolve()).replace("/", "\\")
