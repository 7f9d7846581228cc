"""Real servers on free loopback ports."""

from rapsheet.client.local import LocalServer
from tests.support.processes import Process

# A busy machine can hold up Redis for longer than the default allows.
PATIENT = "--redis-timeout", "30"


class ServerProcess(LocalServer):
    """`rapsheet serve` in a process of its own. `patch` is Python source that it runs first."""

    def __init__(self, *options, env=None, patch=""):
        super().__init__(*PATIENT, *options, env=env)
        self._patch = patch

    def _launch(self, arguments, output):
        return Process(*arguments, env=self._env, output=output, patch=self._patch)
