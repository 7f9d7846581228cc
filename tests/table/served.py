"""What the tests of the table on real servers share."""

import json

from rapsheet.domain.audit.verify import verify
from rapsheet.domain.catalog import Catalog
from rapsheet.domain.duel import Duel
from tests.kit.gavel import Gavel


def kinds(events):
    return [event.payload.TypeName().rpartition(".")[2] for event in events]


def until_the_end(api, game_id):
    return list(api.WatchGame(game_id=game_id))[-1].game


def verdict(api, game_id):
    lines = [line for part in api.ExportGame(game_id=game_id) for line in part.lines]
    return verify(map(json.loads, lines), Catalog([Duel(), Gavel()])).status.value


def listed(api, answer, **filters):
    found = api.ListGames(freshness_tokens=[answer.freshness_token], **filters)
    return [game.id for game in found.games]


def first_move(player, game, index=0):
    move = game.legal_moves[index].move
    return player.SubmitMove(game_id=game.id, expected_version=game.version, move=move)


def notices(stream):
    """The notices of a WatchPlayer stream that has begun, with their games."""
    next(message for message in stream if not message.notice)
    return (message for message in stream if message.notice)
