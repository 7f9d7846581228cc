"""What runs in the analysis process."""

import os
import signal
import time
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rapsheet.domain.analysis.analyse import analyse
from rapsheet.domain.language import known_languages
from rapsheet.domain.table.entry import Record
from rapsheet.support.plugins import installed_games

NICENESS = 5  # on a busy machine, moves and bots go first
CPU_SECONDS = 60  # after which the system ends the process


class Outcome(NamedTuple):
    """A game's analysis, or else why there is none."""

    by_language: dict[str, bytes]  # each serialised; a `Text` cannot leave the process
    seconds: float  # of CPU
    failure: str = ""


def work(game_id: str, records: Sequence[Record]) -> Outcome:
    _step_back()
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    began = time.process_time()
    try:
        report = analyse(installed_games(), game_id, records)
        worded = {each: report.worded(each).SerializeToString() for each in known_languages()}
        return Outcome(worded, time.process_time() - began)
    except BaseException as error:  # a SystemExit would be raised again in the server
        return Outcome({}, time.process_time() - began, repr(error.__cause__ or error))
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@cache
def _step_back() -> None:
    os.nice(NICENESS)
