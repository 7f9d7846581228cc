"""The server's scheduling policy on Linux."""

import os
import subprocess
import sys

import psutil
import pytest

from tests.support.servers import ServerProcess

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has SCHED_BATCH")


def policies(server):
    parent = psutil.Process(server.process.pid)
    return {os.sched_getscheduler(each.pid) for each in [parent, *parent.children(recursive=True)]}


@pytest.mark.slow
def test_workers_and_the_embedded_redis_are_scheduled_as_batch_work():
    with ServerProcess("--workers", "2") as server:
        assert policies(server) == {os.SCHED_BATCH}


def test_a_server_and_its_redis_are_scheduled_as_batch_work(start_process):
    assert policies(start_process()) == {os.SCHED_BATCH}


def test_a_policy_that_the_operator_chose_is_kept():
    program = """import os
from rapsheet.service.runtime.process import use_batch_scheduling
os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
use_batch_scheduling()
os.write(1, b"%d" % os.sched_getscheduler(0))
os._exit(0)"""

    assert int(subprocess.check_output([sys.executable, "-c", program])) == os.SCHED_IDLE
