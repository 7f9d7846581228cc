"""Runs `rapsheet dev` as an author does."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

from tests.support.plugins import EXAMPLES
from tests.support.processes import environment


def copy_of(example, folder):
    return shutil.copytree(EXAMPLES / example, folder / example)


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


@contextmanager
def dev(folder, *arguments, env=None):
    command = [sys.executable, "-m", "rapsheet", "dev", "--http-port", "0", *map(str, arguments)]
    with subprocess.Popen(
        command, cwd=folder, env=environment(env), stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            printed = []
            for line in process.stderr:
                if '"Serving."' in line:
                    break
                printed.append(line)
            else:
                raise AssertionError("".join(printed))
            serving = json.loads(line)
            yield SimpleNamespace(address=serving["grpc"], http_url=serving["http"])
        finally:
            process.terminate()
            process.communicate()
    assert process.returncode == 0
