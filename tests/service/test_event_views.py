"""`include_views`: a watch that sends the position after each event."""

from random import Random

import pytest

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from tests.support.api import play, unpacked
from tests.support.positions import reach_position

TERMS = {"chase": {"options": pack(chase.Options(max_rounds=15))}, "duel": {}}


def events_of(stream):
    return [event for update in stream for event in update.events]


@pytest.mark.parametrize("game_type", TERMS)
def test_each_view_is_what_get_game_gives_the_caller_at_that_version(api, game_type):
    game_id, players = api.start_game(game_type, **TERMS[game_type])
    live = players[0].WatchGame(game_id=game_id, include_views=True)
    play(game_id, players, Random(1))
    late = api.WatchGame(game_id=game_id, after_version=6, include_views=True)

    for reader, events in (players[0], events_of(live)), (api, events_of(late)):
        assert events[-1].version == api.game(game_id).version
        for event in events:
            then = reader.GetGame(game_id=game_id, at_version=event.version).game
            assert (event.HasField("view"), event.view) == (then.HasField("view"), then.view)


def test_a_view_shows_no_card_of_another_seat(api):
    game, players = reach_position(
        api, "chase", lambda at: all(each.card_count for each in at.view.players)
    )
    game_id = game.id

    players[1].Resign(game_id=game_id)

    for reader, seen in (players[0], {0}), (players[1], {1}), (api, set()):
        *running, _finished = events_of(reader.WatchGame(game_id=game_id, include_views=True))
        views = [unpacked(event.view) for event in running if event.HasField("view")]
        assert {seat for view in views for seat in (0, 1) if view.players[seat].cards} == seen


def test_views_are_sent_only_to_a_watch_that_asks(api):
    game_id, players = api.start_game()
    asking = api.WatchGame(game_id=game_id, include_views=True)
    plain = api.WatchGame(game_id=game_id)
    next(asking), next(plain)
    play(game_id, players, Random(1), moves=3)
    players[0].Resign(game_id=game_id)

    assert {event.HasField("view") for event in events_of(asking)} == {True}
    assert {event.HasField("view") for event in events_of(plain)} == {False}
