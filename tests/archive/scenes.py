"""What the archive's tests share: games to archive, and all that can be asked about them."""

import json
import uuid
from contextlib import asynccontextmanager
from functools import cache
from random import Random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.service.backend import open_backend
from rapsheet.service.log.event_store import IdempotencyKey
from rapsheet.service.log.feeds import Cursor
from rapsheet.service.settings import Settings
from rapsheet.support.plugins import installed_games
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED
from tests.compatibility import calls
from tests.support.api import next_move
from tests.support.commands import output_of
from tests.support.site import SEAL_KEY, as_admin
from tests.support.waiting import eventually

SEALER = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(SEAL_KEY))
FAR_FUTURE = 4 * 10**12


def status(*where):
    return json.loads(output_of("archive", "status", "--json", *where))


def is_archived(client, game_id):
    return [client.type(key) for key in client.keys(f"*:game:{game_id}")] == [b"string"]


def await_archived(client, *game_ids):
    eventually(lambda: all(is_archived(client, game_id) for game_id in game_ids))


class Played:
    """A game through the API that ends by resignation, with the commands to repeat."""

    def __init__(self, api, game_type="duel", moves=6, finish=True, **terms):
        self.players = [api.guest(f"player-{seat}") for seat in range(2)]
        self.commands = []
        host = self.players[0]
        game = self.send(host, "CreateGame", game_type=game_type, seat_count=2, **terms).game
        self.id = game.id
        for player in self.players:
            self.send(player, "JoinGame", game_id=game.id, invite_code=game.invite_code)
        self.move(moves)
        if finish:
            self.finish()

    def send(self, player, method, **fields):
        fields.setdefault("command_id", uuid.uuid4().hex)
        self.commands.append((player, method, fields))
        self.last = getattr(player, method)(**fields)
        return self.last

    def move(self, count):
        for _ in range(count):
            player, fields = next_move(self.id, self.players)
            self.send(player, "SubmitMove", **fields)

    def finish(self):
        ended = self.send(self.players[1], "Resign", game_id=self.id)
        assert ended.game.status == GAME_STATUS_FINISHED

    def through(self, api):
        self.players = [player.through(api) for player in self.players]
        self.commands = [(player.through(api), *rest) for player, *rest in self.commands]
        return self

    def answers(self, api):
        """Every read of the game, and every command again, on a server that may be another."""
        player = self.players[0].through(api)
        game = player.game(self.id)
        found = [
            game,
            player.GetGame(game_id=self.id, at_version=game.version // 2),
            player.events(self.id),
            [event for part in player.WatchGame(game_id=self.id) for event in part.events],
            calls.export(player, self.id),
        ]
        for caller, method, fields in self.commands:
            found.append(getattr(caller.through(api), method)(**fields))
            found[-1].ClearField("freshness_token")
        return found


def queries(api, games):
    admin = as_admin(api)
    return [
        admin.ListGames(),
        admin.GetLeaderboard(game_type="duel"),
        *[admin.GetStatistics(game_type=name) for name in ("duel", "chase")],
        *[admin.GetPlayerStats(player_id=game.players[0].player_id) for game in games],
    ]


@asynccontextmanager
async def opened(redis_url, archive, partitions=1):
    settings = Settings(archive=str(archive), partitions=partitions, redis_timeout=30)
    async with open_backend(redis_url, settings) as store:
        yield store


def archive_all(store):
    """Takes every finished game, though simulated ones are dated in the future."""
    return store.new_archiver(SEALER).catch_up(FAR_FUTURE)


@cache
def simulated(seed):
    """The commits of a whole Duel."""
    duel = installed_games().newest("duel")
    return list(simulate(duel, Terms(), [duel.rules.bots["random"]] * 2, Random(seed)))


async def append_all(store, commits):
    for commit in commits:
        key = IdempotencyKey(commit.after.head_hash[:16], commit.after.head_hash[-8:])
        await store.events.append(commit, key)
    return commits[0].after.id


async def everything(store, game_ids):
    """The games' stored events, and every feed."""
    logs = [[each async for page in store.events.pages(id) for each in page] for id in game_ids]
    feeds = [
        await store.feeds.read(each, Cursor(), 10**6) for each in store.database.keys.partitions
    ]
    return [[(each.record.hash, each.event) for each in log] for log in logs], feeds
