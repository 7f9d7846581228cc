"""A replica inside the test's own event loop, with no timers or feeds running behind its back."""

import secrets
from contextlib import aclosing, asynccontextmanager, contextmanager

import pytest

from rapsheet.domain.refusal import Refusal
from rapsheet.service.api.gateway import Gateway, RequestMetadata
from rapsheet.service.backend import Backend, open_backend
from rapsheet.service.settings import Settings
from tests.support.api import ENDPOINTS


def _request(name, token, fields):
    headers = {"authorization": f"Bearer {token}"} if token else {}
    endpoint, origin = ENDPOINTS[name], RequestMetadata("test", None, headers)
    return endpoint, endpoint.request_type(**fields), origin


class Replica:
    def __init__(self, backend):
        self.backend = backend
        self.gateway = Gateway(backend)

    async def restarted(self):
        """On the same connections, with nothing cached."""
        old = self.backend
        backend = Backend("", old.settings, old.database, old.catalog, old.clock, old.randomness)
        await backend.prepare_to_serve()
        return Replica(backend)

    def call(self, name, token=None, **fields):
        return self.gateway.answer(*_request(name, token, fields))

    async def stream(self, name, token=None, **fields):
        async with aclosing(self.gateway.stream(*_request(name, token, fields))) as responses:
            async for response in responses:
                yield ENDPOINTS[name].response_type.FromString(response)

    async def guest(self):
        return (await self.call("CreatePlayer", display_name="Guest")).token

    async def start_game(self):
        """A running game's id, and its players' tokens by seat."""
        tokens = [await self.guest(), await self.guest()]
        terms = {"game_type": "duel", "seat_count": 2}
        game_id = (await self.call("CreateGame", tokens[0], command_id="new", **terms)).game.id
        for token in tokens:
            await self.call("JoinGame", token, command_id="join", game_id=game_id)
        return game_id, tokens

    async def game(self, game_id, token=None):
        return (await self.call("GetGame", token, game_id=game_id)).game

    async def next_move(self, game_id, tokens):
        """The arguments of a SubmitMove that is legal now."""
        token = tokens[(await self.game(game_id)).waiting_for[0]]
        game = await self.game(game_id, token)
        return {
            "name": "SubmitMove",
            "token": token,
            "command_id": secrets.token_hex(8),
            "game_id": game_id,
            "expected_version": game.version,
            "expected_hash": game.head_hash,
            "move": game.legal_moves[0].move,
        }

    async def can_play(self):
        return bool((await self.call(**await self.next_move(*await self.start_game()))).events)

    async def events_after(self, move):
        """What is stored after the version that a move was meant for, as its player sees it."""
        place = {"game_id": move["game_id"], "after_version": move["expected_version"]}
        return list((await self.call("ListEvents", move["token"], **place)).events)


@asynccontextmanager
async def embedded_replica(url, **named):
    settings = Settings(**{"redis": url, "redis_timeout": 30} | named)
    async with open_backend(url, settings) as backend:
        await backend.prepare_to_serve()
        yield Replica(backend)


@contextmanager
def refusal(reason):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.reason == reason
