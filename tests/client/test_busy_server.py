"""The SDK when a server tells it to wait."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from time import monotonic

import pytest

from rapsheet.client import Client, Exhausted, Unavailable
from rapsheet.client.wire.backoff import Backoff
from tests.client.games import against_a_bot, between, commands_by
from tests.client.relay import Refuse, Relay


def test_calls_moves_watches_and_exports_outlast_a_rate_limit(start_server, guest, stack):
    relay = stack.enter_context(Relay(start_server("--call-rate", "3").address))
    client = guest(address=relay.address)
    game = against_a_bot(client)

    def repeat_until_refused(name, action):
        """Returns once the action has succeeded in spite of a refusal."""
        for _ in range(50):
            with pytest.raises(Exhausted), Client(relay.address, client.token, patience=0) as hasty:
                [hasty.get_player() for _ in range(1000)]
            relay.requests.clear()
            assert action()
            if relay.sent(name)[1:] or (name == "Play" and relay.sent("SubmitMove")):
                return
        raise AssertionError(f"{name} was never refused.")

    repeat_until_refused("GetGame", lambda: client.get_game(game.id))
    repeat_until_refused("WatchGame", lambda: next(client.watch_game(game.id)))
    repeat_until_refused("ExportGame", lambda: client.export_game(game.id))
    with client.play(game.id) as table:
        turns = table.turns()
        repeat_until_refused("Play", lambda: table.move(next(turns).legal_moves[0]))


def test_reads_past_ones_share_are_waited_for(start_server, guest, stack):
    relay = stack.enter_context(Relay(start_server("--read-rate", "4").address))
    client = guest(address=relay.address)
    game = client.join_game(client.create_game("duel", 2).id)

    with ThreadPoolExecutor(4) as pool:
        for _ in range(30):
            relay.requests.clear()
            lists = list(pool.map(client.list_events, [game.id] * 4))
            assert [len(events) for events in lists] == [game.version] * 4
            if len(relay.sent("ListEvents")) > 4:
                return
    raise AssertionError("No read was ever refused.")


@pytest.mark.parametrize(
    ("code", "reason"), [("RESOURCE_EXHAUSTED", "RATE_LIMITED"), ("UNAVAILABLE", "OVERLOADED")]
)
def test_a_call_is_never_repeated_sooner_than_told(server, relay, guest, stack, code, reason):
    client = stack.enter_context(Client([relay.address] * 2, guest().token))
    times = []

    def refuse_twice(name, response):
        times.append(monotonic())
        if len(times) <= 2:
            raise Refuse(code, reason, retry_after_millis="300")

    relay.meddle = refuse_twice
    game = client.create_game("duel", 2)

    assert [later - earlier >= 0.3 for earlier, later in pairwise(times)] == [True, True]
    assert [each.id for each in client.list_games(player_id=game.host)] == [game.id]


def test_a_move_refused_on_the_stream_waits_too_and_is_made_once(relay, guest):
    game, mover, _ = between(*[guest(address=relay.address) for _ in range(2)])
    before, times = commands_by(mover, game.id), []

    def refuse_the_answer(name, response):
        if name == "Play" and response.HasField("answer"):
            refusal = response.answer.refusal
            refusal.code, refusal.reason = 8, "RATE_LIMITED"
            refusal.metadata["retry_after_millis"] = "300"
        if name == "SubmitMove" or (name == "Play" and response.HasField("answer")):
            times.append(monotonic())

    relay.meddle = refuse_the_answer
    with mover.play(game.id) as table:
        table.move(next(table.turns()).legal_moves[0])

    assert times[1] - times[0] >= 0.3
    assert commands_by(mover, game.id) == before + 1


def test_an_overloaded_server_is_left_for_the_next(server, relay, stack):
    def refuse(name, response):
        raise Refuse("UNAVAILABLE", "OVERLOADED")

    relay.meddle = refuse

    with Client([relay.address, server.address], patience=0) as client:
        assert client.get_server_info().game_types
    with Client(relay.address, patience=0.2) as client, pytest.raises(Unavailable) as caught:
        client.get_server_info()
    assert caught.value.reason == "OVERLOADED"


def test_what_waiting_cannot_cure_in_time_is_raised_at_once(start_server, guest, stack):
    server = start_server("--max-open-games", "1", "--guest-rate", "0.01")
    relay = stack.enter_context(Relay(server.address))
    client = guest(address=relay.address)
    client.create_game("duel", 2)

    with pytest.raises(Exhausted) as quota:
        client.create_game("duel", 2)
    with pytest.raises(Exhausted) as rate:
        client.create_player("Blue")

    assert (quota.value.reason, rate.value.reason) == ("TOO_MANY_GAMES", "RATE_LIMITED")
    assert len(relay.sent("CreateGame")) == len(relay.sent("CreatePlayer")) == 2


async def test_callers_who_are_told_the_same_time_come_back_apart(monkeypatch):
    pauses = []

    async def note(seconds):
        pauses.append(seconds)

    monkeypatch.setattr("asyncio.sleep", note)
    for _ in range(10):
        await Backoff(30, 0).pause_or_raise(Exhausted("RATE_LIMITED", "", retry_after_millis=1000))

    assert len(set(pauses)) == 10
    assert min(pauses) > 1
