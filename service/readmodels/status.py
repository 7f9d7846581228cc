"""How far behind each read model is: for `rapsheet projections status`, and for `/metrics`."""

import asyncio
import math
from collections.abc import Mapping
from typing import NamedTuple

from rapsheet.projections import games
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.telemetry import gauge
from rapsheet.service.log.follower import Follower
from rapsheet.service.readmodels.generation import DEFERRED, Checkpoint, checkpoints
from rapsheet.service.readmodels.plugins import PluginProjections
from rapsheet.service.readmodels.runner import Runner
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GAME_STATUS_RUNNING

STATUS_SECONDS = 2

PROJECTION_LAG_COMMITS = gauge(
    "rapsheet_projection_lag_commits", "Commits that a read model has yet to apply.", ["projection"]
)
PROJECTION_LAG_SECONDS = gauge(
    "rapsheet_projection_lag_seconds",
    "The age of the oldest commit that a read model lacks.",
    ["projection"],
)
PROJECTION_HALTED = gauge(
    "rapsheet_projection_halted",
    "1 while a read model or its rebuild is halted, or its plug-in is left out.",
    ["projection"],
)
PROJECTION_DEFERRED = gauge(
    "rapsheet_projection_deferred_games",
    "Finished games that a read model lacks until their rules are installed.",
    ["projection"],
)
GAMES_OPEN = gauge(
    "rapsheet_games_open",
    "Open games on all replicas together, so take the max.",
    ["game_type"],
    of_workers="livemostrecent",
)
GAMES_RUNNING = gauge(
    "rapsheet_games_running",
    "Running games on all replicas together, so take the max.",
    ["game_type"],
    of_workers="livemostrecent",
)


class GenerationStatus(NamedTuple):
    """How far one generation has come. The fields are those of `status --json`."""

    generation: str
    version: int
    applied_commits: int
    lag_commits: int
    lag_seconds: float
    halts: list[str]
    deferred: Mapping[str, int]  # how many finished games wait for their rules, by those


class ModelStatus(NamedTuple):
    name: str
    live: GenerationStatus | None  # None until the first build has ended
    next: GenerationStatus | None  # None unless a build is under way
    version: int = 0  # of the installed projection
    error: str = ""  # why a plug-in is left out

    @property
    def halts(self) -> list[str]:
        stages = filter(None, (self.live, self.next))
        whys = [self.error, *(why for progress in stages for why in progress.halts)]
        return list(dict.fromkeys(filter(None, whys)))


class StatusReporter:
    def __init__(
        self,
        runner: Runner,
        follower: Follower,
        clock: Clock,
        game_types: list[str],
        plugins: PluginProjections | None = None,
    ) -> None:
        self.job = Job("projection status", self._publish, STATUS_SECONDS)
        self._runner = runner
        self._follower = follower
        self._clock = clock
        self._game_types = game_types
        self._plugins = plugins
        self._published: set[str] = set()

    async def read(self) -> list[ModelStatus]:
        statuses = await self._read(self._runner)
        if plugins := self._plugins:
            for runner in list(plugins.runners.values()):
                statuses += await self._read(runner)
            statuses += [ModelStatus(n, None, None, error=why) for n, why in plugins.broken.items()]
        return statuses

    async def _read(self, runner: Runner) -> list[ModelStatus]:
        serving, building = await asyncio.gather(checkpoints(runner.live), checkpoints(runner.next))
        stored = [*serving.values(), *building.values()]
        starts = {start for checkpoint in stored for start in enumerate(checkpoint.cursors)}
        found = await asyncio.gather(*[self._follower.lag(*at) for at in starts])
        lag_at, now = dict(zip(starts, found, strict=True)), self._clock.now()

        def status(checkpoint: Checkpoint | None) -> GenerationStatus | None:
            if checkpoint is None:
                return None
            lags = [lag_at[at] for at in enumerate(checkpoint.cursors)]
            return GenerationStatus(
                checkpoint.generation,
                checkpoint.version,
                applied_commits=sum(cursor.position for cursor in checkpoint.cursors),
                lag_commits=sum(lag.commits for lag in lags),
                lag_seconds=max(lag.seconds(now) for lag in lags),
                halts=[
                    why if p == DEFERRED else f"Partition {p}: {why}"
                    for p, why in sorted(checkpoint.halts.items())
                ],
                deferred=checkpoint.deferred,
            )

        return [
            ModelStatus(n, status(serving.get(n)), status(building.get(n)), live.projection.version)
            for n, live in runner.live.items()
        ]

    async def _publish(self) -> None:
        """Also requests a pass for a model that is halted, behind, or ahead after a rollback."""
        await self._count_games()
        polled = sum(cursor.position for cursor in self._follower.heads)
        statuses = await self.read()
        for name in self._published - (names := {each.name for each in statuses}):
            for metric in PROJECTION_HALTED, PROJECTION_LAG_COMMITS, PROJECTION_LAG_SECONDS:
                metric.labels(name).set(0)  # a plug-in that was left out has loaded after all
        self._published = names
        for each in statuses:
            shown = each.live or each.next
            runner = (self._plugins.runners if self._plugins else {}).get(each.name, self._runner)
            PROJECTION_DEFERRED.labels(each.name).set(sum(shown.deferred.values()) if shown else 0)
            PROJECTION_HALTED.labels(each.name).set(bool(each.halts))
            PROJECTION_LAG_COMMITS.labels(each.name).set(shown.lag_commits if shown else math.inf)
            PROJECTION_LAG_SECONDS.labels(each.name).set(shown.lag_seconds if shown else math.inf)
            if (live := each.live) and (
                each.halts
                or live.lag_commits
                or live.applied_commits > polled
                or runner.can_resume(live.deferred)
            ):
                runner.request_pass()

    async def _count_games(self) -> None:
        """Counts entries of the `games` read model's index, which reads no game."""
        model = self._runner.live[games.PROJECTION.name]
        for status, count in (GAME_STATUS_OPEN, GAMES_OPEN), (GAME_STATUS_RUNNING, GAMES_RUNNING):
            for game_type in self._game_types:
                search = games.Search("", admin=True, game_type=game_type, status=status)
                prefixes = search.index_prefixes(self._game_types)
                count.labels(game_type).set(sum([await model.count(each) for each in prefixes]))
