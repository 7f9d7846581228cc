"""A server that runs no projections, so that each test decides who does, and when."""

import json
from contextlib import asynccontextmanager
from random import Random

import pytest

from rapsheet.service.backend import open_backend
from rapsheet.service.readmodels.folder import FeedFolder
from rapsheet.service.readmodels.runner import PassResult, Runner, installed_projections
from rapsheet.service.settings import Settings
from tests.projections.world import CATALOG, World, check_models
from tests.support.commands import rapsheet
from tests.support.processes import Process
from tests.support.servers import Server
from tests.support.site import KEYS, Site, as_admin

OPTIONS = *KEYS, "--heartbeat", "0.5", "--guest-rate", "100000"


class ProjectedSite(Site):
    """A site whose games the test writes straight to the store, and projects itself."""

    def __init__(self, stack, *options, **named):
        super().__init__(stack, *OPTIONS, *options, **named)
        self.guests = [self.api.guest(f"player-{number}") for number in range(5)]
        self.players = [guest.player_id for guest in self.guests]
        self._stack = stack

    @asynccontextmanager
    async def opened(self):
        async with open_backend(self.redis.url, Settings(redis_timeout=30)) as self.store:
            self.world = World(self.store, self.players, Random(5))
            self.runner = self.runner_of(installed_projections())
            yield self

    def runner_of(self, projections, catalog=CATALOG):
        store = self.store
        folder = FeedFolder(store.follower, store.events, catalog, store.slicer)
        return Runner(store.database, store.follower, folder, projections)

    async def settle(self, runner=None):
        for step in ((runner or self.runner).build, (runner or self.runner).follow):
            while await step() is not PassResult.DONE:
                pass

    async def check(self):
        await check_models(self.world, [self.api, self.admin, *self.guests[:3]])

    def spawn(self, *arguments):
        return self._stack.enter_context(
            Process("projections", *arguments, "--redis", self.redis.url)
        )

    def command(self, *arguments):
        return rapsheet("projections", *arguments, "--redis", self.redis.url)

    def status(self):
        printed = json.loads(self.command("status", "--json")[1])
        return {each["name"]: each for each in printed["projections"]}


def forget_games(redis):
    """Deletes all but what a running server needs to go on: it would refuse an emptied Redis."""
    keys = redis.client.keys()
    if gone := [key for key in keys if not key.endswith((b":marker", b":meta"))]:
        redis.client.delete(*gone)


@pytest.fixture
async def site(stack):
    async with ProjectedSite(stack, "--no-projections").opened() as site:
        yield site


@pytest.fixture(scope="module")
def running_server():
    with Server(*OPTIONS) as server:
        yield server


@pytest.fixture
def api(running_server, connect):
    """Of a server that runs its projections, as by default."""
    return connect(running_server)


@pytest.fixture
def admin(api):
    return as_admin(api)
