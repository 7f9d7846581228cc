"""The SDK against an honest server."""

import asyncio
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest
from google.protobuf import descriptor_pool

from rapsheet.client import (
    AsyncClient,
    Client,
    Forbidden,
    Invalid,
    NotFound,
    NotNow,
    Stale,
    Unauthenticated,
)
from rapsheet.client.audit import verify_file
from rapsheet.domain.audit.verify import Status
from rapsheet.games.chase.v1 import chase_pb2
from rapsheet.v1 import game_pb2, player_service_pb2, table_pb2
from tests.client.games import against_a_bot, between, play_out
from tests.support.plugins import EXAMPLES
from tests.support.positions import reach_position


def test_the_example_bot_plays_a_whole_game(server):
    command = [sys.executable, EXAMPLES / "bot.py", server.address]

    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()

    assert len(lines) > 20
    assert re.search("win|draw|tie", lines[-1])


def test_both_clients_cover_every_call_of_the_api():
    protos = (Path(__file__).parents[2] / "proto/rapsheet/v1").glob("*_service.proto")
    files = [descriptor_pool.Default().FindFileByName(f"rapsheet/v1/{p.name}") for p in protos]
    calls = {
        re.sub("(?<!^)(?=[A-Z])", "_", method.name).lower()
        for file in files
        for service in file.services_by_name.values()
        for method in service.methods
    }

    assert {"play", "void_game", "list_games"} <= calls
    for name in calls - {"play"}:
        assert inspect.unwrap(getattr(Client, name)) is getattr(AsyncClient, name)


async def test_two_async_clients_play_and_a_spectator_sees_each_event_once(server):
    async def play(name, game_id):
        async with AsyncClient(server.address) as client:
            await client.create_player(name)
            await client.join_game(game_id)
            async with client.play(game_id) as table:
                async for turn in table.turns():
                    await table.move(turn.legal_moves[-1].move)
            return table.game

    async def watch(game_id):
        async with AsyncClient(server.address) as nobody:
            return [e.version async for update in nobody.watch_game(game_id) for e in update.events]

    async with AsyncClient(server.address) as host:
        await host.create_player("Host")
        game = await host.create_game("duel", 2)
    red, blue, seen = await asyncio.gather(
        play("Red", game.id), play("Blue", game.id), watch(game.id)
    )

    assert red.finished
    assert red.head_hash == blue.head_hash
    assert seen == list(range(1, red.version + 1))


def test_views_moves_events_and_options_are_parsed(guest):
    client = guest()
    game = against_a_bot(client, "chase", options={"max_rounds": 7}, move_timeout=60)

    with client.play(game.id) as table:
        turn = next(table.turns())

    assert isinstance(turn.view, chase_pb2.View)
    assert turn.legal_moves[0].move.DESCRIPTOR.file is chase_pb2.DESCRIPTOR
    assert (turn.your_seat, turn.waiting_for) == (0, [0])
    last = client.list_events(game.id)[-1]
    assert (turn.deadline - last.time).total_seconds() == pytest.approx(60)
    assert client.describe_game_type(game_id=game.id).options == chase_pb2.Options(max_rounds=7)


def test_updates_bring_each_event_once_own_moves_included(guest):
    client, versions = guest(), []

    with client.play(against_a_bot(client).id) as table:
        for events, game in table.updates():
            versions += [event.version for event in events]
            if game.legal_moves:
                table.move(game.legal_moves[0])

    assert versions == list(range(1, table.game.version + 1))
    assert table.game.finished


def test_coming_back_to_a_long_game_offers_no_turn_of_the_past(api, stack):
    game, players = reach_position(api, "chase", lambda at: at.view.round == 150, "random")
    clients = [stack.enter_context(Client(api.address, player.token)) for player in players]
    assert clients[0].resign(game.id).version > 600

    for client in clients:
        with client.play(game.id) as table:
            assert table.game.finished
            assert not any(update.game.legal_moves for update in table.updates())


@pytest.mark.parametrize("verify", [True, False])
def test_a_watch_begins_after_the_version_given(guest, verify):
    client = guest(verify=verify)
    game = client.resign(against_a_bot(client).id)

    def versions(after):
        updates = client.watch_game(game.id, after_version=after)
        return [event.version for update in updates for event in update.events]

    assert versions(3) == list(range(4, game.version + 1))
    assert versions(game.version) == []


def test_a_refused_move_raises_its_reason_and_the_table_goes_on(guest):
    game, first, second = between(guest(), guest("Blue"), game_type="chase")

    with second.play(game.id) as table, pytest.raises(NotNow) as early:
        table.move(first.get_game(game.id).legal_moves[0])
    with first.play(game.id) as table:
        move = table.game.legal_moves[0]
        with pytest.raises(NotNow) as illegal:
            table.move(type(move.move)())
        assert table.move(move).version > game.version
        with pytest.raises(Stale):
            table.move(move)
        second.resign(game.id)
        assert list(table.updates())[-1].game.finished
        with pytest.raises((NotNow, Stale)):
            table.move(move.move)

    assert (early.value.code, early.value.reason) == ("FAILED_PRECONDITION", "NOT_YOUR_TURN")
    assert illegal.value.reason == "ILLEGAL_MOVE"
    assert illegal.value.metadata["rule"] in illegal.value.message


def test_a_refused_call_raises_the_class_of_its_code(guest, server):
    client = guest()
    game = client.create_game("duel", 2)
    with pytest.raises(Invalid, match="choose from") as unknown:
        client.create_game("go", 2)
    with pytest.raises(Invalid, match="unknown field 'goal'"):
        client.create_game("duel", 2, options={"goal": 1})
    with pytest.raises(Forbidden):
        guest("Blue").add_bot(game.id)
    with pytest.raises(NotFound), client.play("0" * len(game.id)):
        pass
    with Client(server.address, "forged") as forger, pytest.raises(Unauthenticated):
        next(forger.watch_game(game.id))

    assert unknown.value.reason == "UNKNOWN_GAME_TYPE"


def test_a_table_from_its_making_to_its_cancelling(guest):
    host, other = guest(), guest("Blue")
    game = host.create_game("chase", 4, private=True, command_id="mine")
    assert host.create_game("chase", 4, private=True, command_id="mine").id == game.id
    with pytest.raises(NotFound):
        other.join_game(game.id)

    assert other.join_game(game.id, invite_code=game.invite_code).your_seat == 0
    assert other.leave_game(game.id).your_seat is None
    assert host.cancel_game(game.id).result.reason == "cancelled"


def test_an_early_start_a_single_move_and_a_look_back(guest):
    client = guest()
    game = client.create_game("chase", 4)
    client.join_game(game.id)
    client.add_bot(game.id)
    client.start_game(game.id)
    with client.play(game.id) as table:
        turn = next(table.turns())

    assert client.submit_move(turn, turn.legal_moves[0]).version > turn.version
    assert client.get_game(game.id, at_version=turn.version).view == turn.view
    assert client.get_game(game.id, at_version=1).status == game_pb2.GAME_STATUS_OPEN


def test_an_export_verifies_and_has_the_clients_seed(guest, tmp_path):
    client = guest()
    game, _ = play_out(client, against_a_bot(client).id)
    (tmp_path / "game.jsonl").write_text(client.export_game(game.id))

    keys = [key.public_key for key in client.get_server_info().seal_keys]
    joined = client.list_events(game.id, after_version=1)[0].payload

    assert verify_file(tmp_path / "game.jsonl", public_keys=keys).status is Status.HOLDS
    assert isinstance(joined, table_pb2.PlayerJoined)
    assert len(joined.client_seed) == 32


def test_a_player_from_first_token_to_erasure(guest, server):
    game, first, _ = between(guest(), guest())

    # The notice of the start comes first if the read models had not yet seen it.
    notice = next(n for n in first.watch_player() if n.notice != player_service_pb2.NOTICE_STARTED)
    token = first.refresh_token().token
    with Client(server.address, token) as again:
        assert again.get_player() == first.get_player()
        first.delete_player()
        with pytest.raises(Unauthenticated):
            again.get_player()

    assert (notice.notice, notice.game.id) == (player_service_pb2.NOTICE_YOUR_TURN, game.id)
