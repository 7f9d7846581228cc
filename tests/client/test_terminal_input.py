"""The terminal takes values as people type them, and explains a slip in one line."""

import pytest

from rapsheet.client.cli.console.menu import matching
from tests.client.terminal import game_id
from tests.support.commands import rapsheet
from tests.support.waiting import eventually


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["play"], "Say what to play (chase or duel)"),
        (["play", "duel", "--bots", "genius"], "No bot 'genius'"),
        (["play", "duel", "--people", "2"], "Duel has at most 2 seats"),
        (["play", "chase", "--campaign"], "Chase has no campaign"),
        (["watch", "0" * 20], "no such game"),
    ],
)
def test_a_slip_gets_one_clear_line(run, arguments, says):
    (line,) = run(*arguments, exit_code=2).splitlines()

    assert says in line


def test_no_server_gets_one_clear_line(run, nowhere):
    (line,) = run("play", "duel", "--server", nowhere, exit_code=2).splitlines()

    assert line.startswith(f"rapsheet: No server answers at {nowhere}. Start one with")


def test_names_in_any_case_and_a_duration_make_the_same_game(run, guest):
    (content, *_) = guest().describe_game_type("duel").content_names
    terms = "--bots", " RANDOM", "--content", content.upper(), "--move-timeout", "2m"

    output = run("play", " DUEL ", *terms, typed="quit\n")

    created = guest().list_events(game_id(output))[0].payload
    assert (created.game_type, created.content.name) == ("duel", content)
    assert created.move_timeout_millis == 120_000
    assert "Random (bot)" in output


def test_a_scenario_is_named_in_any_case(run, guest):
    first, *_ = guest().describe_game_type("duel").scenarios

    assert first.objective in run("play", "duel", "--scenario", first.id.upper(), typed="quit\n")
    assert "Objective met" in run(
        "simulate", "Duel", "--scenario", first.id.upper(), "--games", "1"
    )
    assert '"game_type": "duel"' in run("content", "show", "Duel")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["play", "duel", "--move-timeout", "soon"], "not a duration"),
        (["play", "duel", "--move-timeout", "31d"], "2,592,000"),
    ],
)
def test_a_bad_duration_is_a_usage_error(run, arguments, says):
    assert says in run(*arguments, exit_code=2)


def test_any_spelling_of_the_server_and_the_game_leads_back_to_ones_seat(run, server, nowhere):
    game = game_id(run("play", "duel", typed="quit\n"))
    servers = f" http://{server.address}/ ", f"{nowhere}, {server.address}"

    for spelling, link in zip(
        servers, (f" {game.upper()} ", f"{server.http_url}/#/games/{game}"), strict=True
    ):
        assert "Guest (you)" in run("play", "--join", link, "--server", spelling, typed="quit\n")


def test_an_invitation_link_admits_a_player_but_not_a_spectator(run, start, guest, server):
    game = guest().create_game("chase", 2, private=True)
    link = f"{server.http_url}/#/games/{game.id}?invite={game.invite_code}"
    host = guest("Host")
    host.join_game(link)

    assert "only to its players" in run("watch", link, exit_code=2)
    player = start("play", link)
    eventually(lambda: host.get_game(link).waiting_for)
    host.resign(link)
    assert "At the table: Host, Guest (you)." in player.stdout.read()
    assert game.id in run("watch", link, "--token", f'"Bearer {host.token}"\n')


def test_a_misspelt_variable_is_named_but_a_servers_setting_is_not(home):
    done = rapsheet("watch", env=home | {"RAPSHEET_TOKN": "hush", "RAPSHEET_GUESTS": "true"})

    (warning,) = done.stderr.splitlines()

    assert done.exit_code == 0
    assert "'RAPSHEET_TOKN' is no setting" in warning
    assert warning.endswith("The nearest is RAPSHEET_TOKEN.")


def test_the_http_port_is_named_as_such(run, server):
    (line,) = run("watch", "--server", server.http_url, exit_code=2).splitlines()

    assert "is an HTTP port" in line
    assert "Start one" not in line


MOVES = ["Drive to Mill Lane 1", "Drive to Mill Lane 12", "Drive to Mill Lane 1, with a card"]


@pytest.mark.parametrize(
    ("line", "places"),
    [
        ("2", [1]),
        ("0", []),
        ("4", []),
        ("", [0, 1, 2]),
        ("MILL 1", [0, 2]),
        ("la 12", [1]),
        ("card mill", []),
        ("drive to mill lane 1", [0]),
        ("\N{SUPERSCRIPT TWO}", []),
        ("?!", []),
    ],
)
def test_a_move_is_chosen_by_number_or_by_words(line, places):
    assert matching(MOVES, line) == places
