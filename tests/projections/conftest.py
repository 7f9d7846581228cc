"""A server that runs no projections, so that each test decides who does, and when."""

import json
from contextlib import asynccontextmanager
from random import Random

import pytest

from rapsheet.service.players.keyring import new_key, parse_token_keys
from rapsheet.service.players.tokens import ADMIN_SUBJECT, mint
from rapsheet.service.readmodels.runner import PassResult, Runner, installed_projections
from rapsheet.service.redis.connect import open_store
from rapsheet.service.settings import Settings
from tests.projections.world import CATALOG, World, check_models
from tests.support.api import Api
from tests.support.commands import rapsheet
from tests.support.processes import Process
from tests.support.redis import RedisServer
from tests.support.servers import ServerProcess

KEY = new_key()
OPTIONS = "--token-keys", KEY, "--heartbeat", "0.5", "--guest-rate", "100000"


def as_admin(api):
    return api.with_token(mint(parse_token_keys(KEY), ADMIN_SUBJECT, 3600)[0])


class Site:
    def __init__(self, redis, server, api, store, stack):
        self.redis, self.server, self.api, self.store = redis, server, api, store
        self.admin = as_admin(api)
        self.guests = [api.guest(f"player-{number}") for number in range(5)]
        self.players = [guest.player_id for guest in self.guests]
        self.world = World(store, self.players, Random(5))
        self.runner = self.runner_of(installed_projections())
        self._stack = stack

    def runner_of(self, projections, catalog=CATALOG):
        return Runner(self.store, catalog, projections)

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


@asynccontextmanager
async def open_site(redis, server, stack):
    async with open_store(redis.url, Settings(redis_timeout=30)) as store:
        yield Site(redis, server, stack.enter_context(Api(server.address)), store, stack)


@pytest.fixture(scope="module")
def idle_server():
    options = *OPTIONS, "--no-projections"
    with (
        RedisServer() as redis,
        ServerProcess("--redis", redis.url, *options) as server,
    ):
        yield redis, server


def forget_games(redis):
    """Deletes all but what a running server needs to go on: it would refuse an emptied Redis."""
    keys = redis.client.keys()
    if gone := [key for key in keys if not key.endswith((b":marker", b":meta"))]:
        redis.client.delete(*gone)


@pytest.fixture
async def site(idle_server, stack):
    redis, server = idle_server
    forget_games(redis)
    async with open_site(redis, server, stack) as opened:
        yield opened


@pytest.fixture(scope="module")
def running_server():
    with ServerProcess(
        *OPTIONS,
    ) as server:
        yield server


@pytest.fixture
def api(running_server, connect):
    """Of a server that runs its projections, as by default."""
    return connect(running_server)


@pytest.fixture
def admin(api):
    return as_admin(api)
