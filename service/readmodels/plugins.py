"""Finds the read models of plug-ins, and gives each a runner and a process of its own.

So one that fails, hangs or is slow holds up nothing else. The archiver does not wait for them
either: one that is behind reads from the archive.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection
from functools import cached_property
from importlib.metadata import entry_points

from rapsheet.projections.model import Projection
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.telemetry import log
from rapsheet.service.log.follower import Follower
from rapsheet.service.readmodels.folder import FeedFolder
from rapsheet.service.readmodels.plugin_child import ENTRY_POINT_GROUP, Declared
from rapsheet.service.readmodels.plugin_folder import PluginFolder, PluginProcess
from rapsheet.service.readmodels.runner import Runner
from rapsheet.service.redis.database import Database

# A model that becomes public is built under other keys, so it cannot show what it knew before.
SPACES = {False: "plugin.", True: "public."}
CLASH_SECONDS = 3  # for which a plug-in waits for the others' names, before it is given its own
RELOAD_SECONDS = 300  # between two tries at a plug-in whose import fails
RETRY_SECONDS = 10  # between two tries at a commit that has halted a plug-in

Start = Callable[[Runner, PluginProcess], None]


class PluginProjections:
    """`runners` has those that work, by name. They are loaded by `job`, or else by `load`."""

    def __init__(
        self, database: Database, follower: Follower, folder: FeedFolder, taken: Collection[str]
    ) -> None:
        self.runners: dict[str, Runner] = {}
        self.loaded = False  # every plug-in has been tried
        self._database = database
        self._follower = follower
        self._folder = folder
        self._taken = taken
        self._failures: dict[PluginProcess, str] = {}
        self._tasks: dict[PluginProcess, list[asyncio.Task[None]]] = {}

    @cached_property
    def _processes(self) -> dict[PluginProcess, str]:
        """Each with its entry point's name."""
        names = {entry.value: entry.name for entry in entry_points(group=ENTRY_POINT_GROUP)}
        return {PluginProcess(source): name for source, name in sorted(names.items())}

    @property
    def broken(self) -> dict[str, str]:
        """Why each is left out: by its entry point's name or, if that is ambiguous, its value."""
        names = Counter([*self._taken, *self.runners, *map(self._processes.get, self._failures)])
        return {
            name if names[name := self._processes[process]] == 1 else process.source: cause
            for process, cause in self._failures.items()
        }

    def job(self, run: bool) -> Job:
        """Unless it is to `run` the projections, it only learns which there are."""

        def start(runner: Runner, process: PluginProcess) -> None:
            if run:
                self._tasks[process] = [job.spawn(each.run()) for each in runner.jobs]
            else:
                process.close()

        job = Job("projection plug-ins", lambda: self.load(start), RELOAD_SECONDS)
        return job

    async def load(self, start: Start = lambda *_: None) -> None:
        """Imports those that have not been imported, each without waiting long for another."""
        wanted = [process for process in self._processes if not process.declared]
        await asyncio.gather(*[process.start() for process in wanted])
        loads = {asyncio.create_task(process.load()): process for process in wanted}
        try:
            if loads:
                await asyncio.wait(loads, timeout=CLASH_SECONDS)
            while loads:
                for done in (await asyncio.wait(loads, return_when=asyncio.FIRST_COMPLETED))[0]:
                    self._settle(loads.pop(done), done.result(), start)
        finally:
            for each in loads:
                each.cancel()
        self.loaded = True

    def close(self) -> None:
        for process in self._processes:
            process.close()

    def _settle(self, process: PluginProcess, cause: str, start: Start) -> None:
        """Of several that have one name, none counts."""
        if (declared := process.declared) is None:
            self._leave_out(process, cause)
            return
        name = declared.name
        rivals = [p for p in self._processes if p.declared and p.declared.name == name]
        if name in self._taken:
            self._leave_out(process, f"the name {name} is that of a built-in read model")
        elif len(rivals) == 1:
            start(self._admit(process, declared), process)
        else:
            self.runners.pop(name, None)
            for each in rivals:
                others = ", ".join(other.source for other in rivals if other is not each)
                self._leave_out(each, f"the name {name} is also in {others}")

    def _leave_out(self, process: PluginProcess, cause: str) -> None:
        for task in self._tasks.pop(process, ()):
            task.cancel()
        process.close()
        cause = f"The plug-in {process.source} is left out: {cause}"
        if self._failures.get(process) != cause:
            self._failures[process] = cause
            log.error("A projection is left out.", projection=self._processes[process], cause=cause)

    def _admit(self, process: PluginProcess, declared: Declared) -> Runner:
        self._failures.pop(process, None)
        name, version, public = declared
        stand_in = Projection(name, version, lambda _: (), public=public)
        folder = PluginFolder(self._folder, process)
        self.runners[name] = Runner(
            self._database, self._follower, folder, [stand_in], SPACES[public], RETRY_SECONDS
        )
        return self.runners[name]
