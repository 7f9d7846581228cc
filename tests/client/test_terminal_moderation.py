"""Removals and bans, in the terminal."""

import pytest

from rapsheet.client.cli.console.names import seats_called
from rapsheet.v1.game_pb2 import Seat


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("ann", [0]), (" ANNA  l", [1]), ("an", [0, 1]), ("bo", [2, 3]), ("Bo #3", [3]), ("x", [])],
)
def test_a_host_names_a_player_as_the_screen_does(typed, meant):
    names = "Ann", "Anna Lee", "Bo", "Bo"
    seats = [Seat(seat=seat, display_name=name) for seat, name in enumerate(names)]

    assert [each.seat for each in seats_called(seats, typed)] == meant


@pytest.mark.slow
def test_a_removed_player_is_told(start, site):
    host, player = site.user(), site.user()
    game_id = host.CreateGame(game_type="duel", seat_count=2).game.id
    where = "--server", site.server.address, "--token", player.token
    terminal = start("play", "--join", game_id, *where)
    next(line for line in terminal.stdout if line.startswith("At the table"))

    host.KickPlayer(game_id=game_id, player_id=player.player_id)

    assert terminal.stdout.read().endswith("You were removed from this table.\n")


@pytest.mark.slow
def test_a_banned_player_is_told_why_and_until_when(run, site, admin):
    player = site.user()
    admin.ban_player(player.player_id, "Abuse", 3600)

    told = run(
        "play", "duel", "--server", site.server.address, "--token", player.token, exit_code=2
    )

    assert "You are banned until 2" in told and " UTC: Abuse" in told
