"""The API as any gRPC client sees it: no SDK, no retries."""

import uuid
from contextlib import contextmanager
from types import SimpleNamespace

import grpc
import pytest
from google.protobuf import symbol_database
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_status import rpc_status

from rapsheet.service.api.endpoints import find_endpoints
from rapsheet.support.plugins import installed_games
from rapsheet.v1.game_pb2 import GAME_STATUS_RUNNING

ENDPOINTS = {endpoint.name: endpoint for endpoint in find_endpoints()}
CHANNEL_OPTIONS = [
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 100),
]


class Api:
    """`api.GetGame(game_id=...)` calls an RPC; a missing `command_id` is made up."""

    def __init__(self, address, token=None, *, channel=None, player_id=""):
        self.channel = channel or grpc.insecure_channel(address, CHANNEL_OPTIONS)
        self.address, self.token, self.player_id = address, token, player_id

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.channel.close()

    def __getattr__(self, name):
        if name not in ENDPOINTS:
            raise AttributeError(name)
        endpoint = ENDPOINTS[name]
        kinds = ["unary", "stream"]
        shape = f"{kinds[endpoint.streams_requests]}_{kinds[endpoint.streams_responses]}"
        method = getattr(self.channel, shape)(
            f"/{endpoint.service}/{name}",
            lambda request: request if isinstance(request, bytes) else request.SerializeToString(),
            endpoint.response_type.FromString,
        )

        def call(request=None, /, timeout=120, headers=(), **fields):
            if "command_id" in endpoint.request_type.DESCRIPTOR.fields_by_name:
                fields.setdefault("command_id", uuid.uuid4().hex)
            request = endpoint.request_type(**fields) if request is None else request
            login = [("authorization", f"Bearer {self.token}")] if self.token else []
            return method(request, timeout, [*login, *headers], wait_for_ready=True)

        return call

    def with_token(self, token, player_id=""):
        return Api(self.address, token, channel=self.channel, player_id=player_id)

    def through(self, other):
        """The same caller, on another replica."""
        return other.with_token(self.token, self.player_id)

    def guest(self, name="Guest"):
        made = self.CreatePlayer(display_name=name)
        return self.with_token(made.token, made.player_id)

    def game(self, game_id):
        return self.GetGame(game_id=game_id).game

    def events(self, game_id):
        events = []
        while page := self.ListEvents(game_id=game_id, after_version=len(events)).events:
            events += page
        return events

    def start_game(self, game_type="duel", seat_count=2, **terms):
        """A running game's id, and its players by seat. The first is the host."""
        players = [self.guest(f"player-{seat}") for seat in range(seat_count)]
        game = players[0].CreateGame(game_type=game_type, seat_count=seat_count, **terms).game
        for player in players:
            player.JoinGame(game_id=game.id, invite_code=game.invite_code)
        return game.id, players


def next_move(game_id, players, random=None):
    """The player who is waited for, and the fields of a SubmitMove that they may make."""
    return _move_in(players[0].game(game_id), players, random)


def play(game_id, players, random, moves=100_000):
    """Makes random moves, until the game ends or `moves` are made, and returns their answers."""
    answers, game = [], players[0].game(game_id)
    while len(answers) < moves and game.status == GAME_STATUS_RUNNING:
        player, fields = _move_in(game, players, random)
        answers.append(player.SubmitMove(**fields))
        game = answers[-1].game
    return answers


def _move_in(game, players, random):
    player = players[game.waiting_for[0]]
    if game.your_seat != game.waiting_for[0] or not game.legal_moves:
        game = player.game(game.id)
    move = (random.choice(game.legal_moves) if random else game.legal_moves[0]).move
    fields = {"game_id": game.id, "expected_version": game.version, "move": move}
    return player, fields | {"command_id": uuid.uuid4().hex}


def unpacked(packed):
    installed_games()  # which imports every game's messages
    return symbol_database.Default().GetSymbol(packed.TypeName()).FromString(packed.value)


def refusal_of(error):
    status, info = rpc_status.from_call(error), ErrorInfo()
    if status:
        status.details[0].Unpack(info)
    return SimpleNamespace(
        code=error.code().name, reason=info.reason, message=error.details(), metadata=info.metadata
    )


@contextmanager
def refused(code, reason):
    """Expects that refusal, and afterwards holds its message and metadata."""
    refusal = SimpleNamespace()
    with pytest.raises(grpc.RpcError) as caught:
        yield refusal
    vars(refusal).update(vars(refusal_of(caught.value)))
    assert (refusal.code, refusal.reason) == (code, reason), refusal.message
