"""A user's own environment, outside the checkout, which has only what pip puts into it."""

import os
import shutil
import subprocess
import sys

from rapsheet.client.local import LocalServer
from tests.support.processes import ROOT, environment


class Installation:
    """Builds a project's wheel by way of its sdist, and installs it in a new environment.

    Its commands run in the empty folder `work`. Only its own programs and Redis are on the PATH.
    """

    def __init__(self, folder, project):
        self.work, self._bin = folder / "work", folder / "venv" / "bin"
        self.work.mkdir()
        self.env = environment({"PATH": self._bin, "XDG_CONFIG_HOME": folder / "config"})
        self.env.pop("PYTHONPATH", None)
        self.run(sys.executable, "-m", "build", "--no-isolation", "-o", folder / "dist", project)
        self.run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
        if redis := shutil.which("redis-server"):
            (self._bin / "redis-server").symlink_to(redis)
        (self.site,) = folder.glob("venv/lib/python*/site-packages")
        self.install(*folder.glob("dist/*.whl"))

    def install(self, *arguments):
        pip = sys.executable, "-m", "pip", "--python", self._bin / "python"
        pinned = "--constraint", ROOT / "constraints.txt"
        self.run(*pip, "install", "--quiet", *pinned, *arguments, PATH=os.environ["PATH"])

    def run(self, *command, cwd="", typed="", exit_code=0, **variables):
        """What the command printed, errors included."""
        done = subprocess.run(
            command,
            cwd=self.work / cwd,
            env=self.env | variables,
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == exit_code, done.stdout
        return done.stdout


class InstalledServer(LocalServer):
    def __init__(self, installation, *options):
        super().__init__("--redis-timeout", "30", *options)
        self._installation = installation

    def _launch(self, arguments, output):
        place = {"cwd": self._installation.work, "env": self._installation.env}
        return subprocess.Popen(["rapsheet", *arguments], stdout=output, stderr=output, **place)
