"""Clocks, simultaneous decisions, stand-ins, takebacks and rematches in the Python SDK."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from rapsheet.client import Client, Invalid, NotFound, NotNow, Stale
from rapsheet.client.clock import as_clock
from rapsheet.v1.game_pb2 import ON_EXPIRY_DEFAULT_MOVES
from tests.client.games import against_a_bot, between, finish_turn, play_out
from tests.support.plugins import with_gavel


def test_a_clock_is_read_by_the_servers_time(guest, relay):
    def an_hour_behind(name, response):
        if name == "GetServerInfo":
            response.time.seconds -= 3600

    clock = {"bank": timedelta(minutes=10), "per_turn": 5, "on_expiry": "Default moves"}
    game, mover, _ = between(guest(), guest(), clock=clock)
    (seat,), relay.meddle = game.waiting_for, an_hour_behind
    true, skewed = mover.get_server_clock(), guest(address=relay.address).get_server_clock()

    assert game.clock.on_expiry == ON_EXPIRY_DEFAULT_MOVES
    assert 500 < true.time_left(game, seat).total_seconds() < 606
    assert 4100 < skewed.time_left(game, seat).total_seconds() < 4206
    assert skewed.time_left(game, 1 - seat) == timedelta(seconds=605)


@pytest.mark.parametrize(
    "clock", [180, {"bnak": 1}, {"bank": "3m"}, {"bank": float("inf")}, {"on_expiry": "nap"}]
)
def test_a_clock_that_cannot_be_read_is_refused(clock):
    with pytest.raises(Invalid, match=r"clock|on_expiry"):
        as_clock(clock)


def test_seats_that_decide_at_once_are_each_asked_once_a_round(guest, start_process, tmp_path):
    def by_updates(client, game_id):
        with client.play(game_id) as table:
            offers = (game.legal_moves for _, game in table.updates())
            moves = sum(bool(table.move(each[0])) for each in offers if each)
        return table.game, moves

    server = start_process(env=with_gavel(tmp_path))
    game, *clients = between(*(guest(address=server.address) for _ in range(4)), game_type="gavel")

    with ThreadPoolExecutor(4) as pool:
        ways = zip([play_out, by_updates] * 2, clients, strict=True)
        played = [pool.submit(way, client, game.id) for way, client in ways]

    assert [each.result()[1] for each in played] == [7] * 4


def test_a_pause_makes_the_chosen_move_stale_and_the_turn_comes_again(guest):
    game, mover, rival = between(guest(), guest(), clock={"bank": 600})
    with mover.play(game.id) as table:
        turns = table.turns()
        chosen = next(turns).legal_moves[0]
        table.propose(" Pause", timedelta(hours=1))
        asked = rival.get_game(game.id)
        assert rival.answer_proposal(asked, True).pause
        with pytest.raises(Stale, match="paused"):
            table.move(chosen)
        assert table.resume().pause.waiting_for == [asked.your_seat]
        rival.resume(game.id)
        table.move(next(turns).legal_moves[0])
        given = table.give_time(asked.your_seat, 3600)
        rival.propose(game.id, "draw")
        next(each for _, each in table.updates() if each.can_answer_proposal)

        assert table.answer_proposal(True).result.reason == "agreed_draw"
    assert asked.proposal.duration.seconds == 3600 < given.seats[asked.your_seat].bank.seconds
    with pytest.raises(Invalid, match="draw, abort, pause"):
        rival.propose(game.id, "truce")


def test_a_takeback_brings_the_turn_again_and_makes_the_chosen_move_stale(guest):
    game, mover, rival = between(guest(), guest(), allow_takebacks=True)
    last_decision = finish_turn(mover, game.id)
    unasked = finish_turn(rival, game.id)
    with mover.play(game.id) as table, rival.play(game.id) as other:
        undone = next(table.turns())
        assert table.request_takeback().takeback
        with pytest.raises(NotNow):
            rival.answer_takeback(unasked, True)
        next(game for _, game in other.updates() if game.can_answer_takeback)
        other.answer_takeback(True)

        with pytest.raises(Stale):
            table.move(undone.legal_moves[0])
        again = next(turn for turn in table.turns() if turn.casual)

    assert again.view == last_decision.view
    assert again.version > undone.version


def test_an_autopilot_takes_the_turns_and_a_rematch_follows(guest):
    client = guest()
    game = against_a_bot(client, allow_autopilot=True)
    with client.play(game.id) as table:
        turn = next(table.turns())
        table.set_autopilot("random")
        with pytest.raises((Stale, NotNow)) as refused:
            table.move(turn.legal_moves[0])
        assert refused.type is Stale or client.get_game(game.id).finished
        assert list(table.turns()) == []

    rematch = client.join_game(client.rematch(game.id).id)

    assert table.game.casual
    assert (rematch.rematch_of, rematch.your_seat, rematch.allow_autopilot) == (game.id, 1, True)
    assert client.get_game(game.id).rematch_id == rematch.id


def test_a_bot_is_removed_before_the_start(guest):
    client = guest()
    game = client.add_bot(client.create_game("chase", 3).id)

    assert list(client.remove_bot(game.id, 0).seats) == []


@pytest.mark.parametrize("private", [False, True])
def test_the_turns_pass_to_whoever_is_given_the_seat(site, admin, stack, private):
    users = site.user(name="Red"), site.user(name="Blue")
    red, blue = (stack.enter_context(Client(site.server.address, u.token)) for u in users)
    seats = [{"player_id": users[0].player_id}, {"bot": "random"}]
    game = admin.arrange_game("duel", seats, start=True, private=private)
    with red.play(game.id) as table:
        turn = next(table.turns())
        admin.replace_seat(game.id, 0, player_id=users[1].player_id)

        with pytest.raises(NotFound if private else Stale):
            table.move(turn.legal_moves[0])
        if not private:
            assert {each.version for each in table.turns()} <= {turn.version}
            assert table.game.your_seat is None

    assert play_out(blue, game.id)[0].casual
