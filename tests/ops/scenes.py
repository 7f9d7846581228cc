"""What must work in every topology, through two replicas."""

from random import Random

import grpc
from google.protobuf.duration_pb2 import Duration

from rapsheet.domain.audit.verify import Receipt, Status
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING
from tests.support.api import refusal_of
from tests.support.observing import chain, patiently, verified, watched
from tests.support.waiting import eventually


class Match:
    """A game whose players each use their own replica, and which is watched on both."""

    def __init__(self, apis, game_type, **terms):
        self.apis = apis
        self.id, players = apis[0].start_game(game_type, **terms)
        self.players = [player.through(api) for player, api in zip(players, apis, strict=True)]
        self.watches = [api.WatchGame(game_id=self.id) for api in apis]
        self.receipts = []
        self._random = Random(game_type)

    def play(self, moves=100_000):
        player, game = self.players[0], self._look(self.players[0])
        while moves and game.status == GAME_STATUS_RUNNING:
            if game.legal_moves:
                game, moves = self._move(player, game), moves - 1
            else:
                player = self.players[game.waiting_for[0]]
                game = self._look(player)

    def _look(self, player):
        return patiently(lambda: player.game(self.id))

    def _move(self, player, game):
        move = self._random.choice(game.legal_moves).move
        fields = {"command_id": str(game.version), "expected_version": game.version, "move": move}
        game = patiently(lambda: player.SubmitMove(game_id=self.id, **fields)).game
        self.receipts.append(Receipt(game.version, game.head_hash))
        return game

    def resign(self):
        patiently(lambda: self.players[0].Resign(game_id=self.id, command_id="resign"))

    def check(self, after_outage=False):
        """Each watcher saw all of it, the export holds, and the read models have the result."""
        api, game = self.apis[1], self.apis[1].game(self.id)
        for replica, watch in zip(self.apis, self.watches, strict=True):
            seen = self._resumed(replica, watch) if after_outage else watched(watch)
            assert chain(seen) == chain(api.events(self.id))
        assert verified(api, self.id, receipts=self.receipts).status is Status.HOLDS
        for seat, player in enumerate(self.players):
            stats = finished_games(api, player)
            assert (stats.games_finished, stats.games_won) == (1, seat in game.result.winners)

    def _resumed(self, api, watch):
        """A stream ends if it is behind when Redis goes away. It is resumed, as a client should."""
        events = []
        try:
            for message in watch:
                events += message.events
        except grpc.RpcError as error:
            assert refusal_of(error).reason == "STORE_UNAVAILABLE"
            events += watched(api.WatchGame(game_id=self.id, after_version=len(events)))
        return events


def finished_games(api, player):
    def stats():
        return api.GetPlayerStats(player_id=player.player_id)

    eventually(lambda: patiently(stats).games_finished)
    return stats()


def silent_player_against_bot(api, seconds=0.1):
    """A game that only timers and a bot can finish."""
    host, timeout = api.guest(), Duration(nanos=int(seconds * 1e9))
    game_id = host.CreateGame(game_type="duel", seat_count=2, move_timeout=timeout).game.id
    host.JoinGame(game_id=game_id)
    host.AddBot(game_id=game_id, bot="random")
    return game_id


def check_timed_out(api, game_id):
    eventually(lambda: patiently(lambda: api.game(game_id)).status == GAME_STATUS_FINISHED)
    types = [event.payload.TypeName() for event in api.events(game_id)]
    assert types.count("rapsheet.v1.TurnTimedOut") == 3
    assert list(api.game(game_id).result.winners) == [1]
    assert verified(api, game_id).status is Status.HOLDS
