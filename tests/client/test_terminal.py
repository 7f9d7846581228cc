"""`rapsheet play`, `watch` and `demo`, run as a person or a script runs them."""

import os
import re
import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rapsheet.client.cli.console.menu import matching
from tests.client.games import against_a_bot, between, finish_turn, play_out, with_gavel
from tests.client.relay import Relay, later_deadline_in_heartbeats
from tests.identity.site import new_subject, signed
from tests.support.waiting import eventually

FIRST_MOVE_ALWAYS = "1\n" * 3000


@pytest.fixture
def start(server, tmp_path, stack):
    """Starts a command in a home of its own."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("RAPSHEET_")}
    home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path / "config"), "COLUMNS": "100"}
    env = clean | home | {"RAPSHEET_SERVER": server.address}

    def start(*arguments, **variables):
        command, pipe = [sys.executable, "-m", "rapsheet", *arguments], subprocess.PIPE
        process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=env | variables, text=True
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    return start


@pytest.fixture
def run(start):
    def run(*arguments, typed="", exit_code=0):
        process = start(*arguments)
        output, errors = process.communicate(typed)
        assert process.returncode == exit_code, errors
        assert exit_code or not errors
        return errors if exit_code else output

    return run


def game_id(output):
    return re.search(r", game (\w+)", output)[1]


@pytest.mark.parametrize("game", [["duel"], ["chase", "--options", '{"max_rounds": 15}']])
def test_a_whole_game_against_a_bot_in_names_and_words(run, guest, game):
    output = run("play", *game, "--name", "Red", typed=FIRST_MOVE_ALWAYS)

    assert "At the table: Red (you), Greedy (bot)." in output
    assert not re.search(r"[Ss]eat \d", output)
    assert guest().get_game(game_id(output)).finished


def test_quitting_keeps_the_seat_for_the_same_name_and_resigning_asks_first(run, tmp_path):
    first = run("play", "duel", typed="99\nresign\nno\nquit\n")
    (token_file,) = tmp_path.rglob("*.token")
    stranger = run("play", "--join", game_id(first), "--name", "Blue", exit_code=1)

    second = run("play", "--join", game_id(first), typed="resign\nyes\n")

    assert "No such move" in first
    assert "You play on." in first
    assert f"rapsheet play --join {game_id(first)}" in first.splitlines()[-1]
    assert stat.S_IMODE(token_file.stat().st_mode) == 0o600
    assert "Every seat is taken" in stranger
    assert second.endswith("Greedy is the last one left, and wins.\n")


def test_a_token_that_the_server_no_longer_takes_is_replaced(run, tmp_path):
    run("play", "duel", typed="quit\n")
    (token_file,) = tmp_path.rglob("*.token")
    token_file.write_text("stale")

    assert "Guest (you)" in run("play", "duel", typed="quit\n")
    assert token_file.read_text() != "stale"


def test_two_people_meet_at_a_private_table(start):
    host = start("play", "duel", "--people", "1", "--private", "--name", "Red")
    invitation = next(line for line in host.stdout if line.startswith("Others join with"))
    arguments = invitation.partition("rapsheet ")[2].replace("NAME", "Blue").split()
    host.stdin.write(FIRST_MOVE_ALWAYS)
    host.stdin.close()
    other = start(*arguments)
    other.stdin.write(FIRST_MOVE_ALWAYS)
    other.stdin.close()

    with ThreadPoolExecutor() as pool:
        red, blue = pool.map(lambda each: each.stdout.read(), (host, other))

    assert "At the table: Red, Blue (you)." in blue
    assert red.splitlines()[-1] == blue.splitlines()[-1]
    assert (host.wait(), other.wait()) == (0, 0)


def test_the_campaign_shows_progress_and_starts_the_next_scenario(run, guest):
    first, second, *_ = guest().describe_game_type("duel").scenarios

    output = run("play", "duel", "--campaign", typed="resign\nyes\n")

    assert re.search(rf"next +{first.title} .*\n +locked +{second.title}", output)
    assert f"Objective: {first.objective}" in output
    assert output.endswith("The objective is not met.\n")


def test_watching_tells_the_game_and_leaves_names_inert(run, guest, tmp_path):
    client = guest("[red]:smile: Seat 1")
    game, _ = play_out(client, against_a_bot(client).id)

    recap, whole = run("watch", game.id), run("watch", game.id, "--from-start")

    assert "At the table: [red]:smile: Seat 1, Random (bot)." in recap
    assert "The game starts" in whole
    assert "The game starts" not in recap
    assert recap.splitlines()[-30:] == whole.splitlines()[-30:]
    assert not list(tmp_path.rglob("*.token"))


def test_watch_without_a_game_lists_the_newest(run, guest):
    client = guest()
    game = client.create_game("chase", 3)
    client.join_game(game.id)
    next(client.list_games())  # returns once the list has caught up with the join

    assert re.search(rf"{game.id} +chase +open +Red, -, -", run("watch"))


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
    (line,) = run(*arguments, exit_code=1).splitlines()

    assert says in line


def test_no_server_gets_one_clear_line(run):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"

        (line,) = run("play", "duel", "--server", address, exit_code=1).splitlines()

    assert line.startswith(f"rapsheet: No server answers at {address}. Start one with")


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

    assert "only to its players" in run("watch", link, exit_code=1)
    player = start("play", link)
    eventually(lambda: host.get_game(link).waiting_for)
    host.resign(link)
    assert "At the table: Host, Guest (you)." in player.stdout.read()
    assert game.id in run("watch", link, "--token", f'"Bearer {host.token}"\n')


def test_a_misspelt_variable_is_named_but_a_servers_setting_is_not(start):
    process = start("watch", RAPSHEET_TOKN="hush", RAPSHEET_GUESTS="true")

    (warning,) = process.communicate()[1].splitlines()

    assert process.returncode == 0
    assert "'RAPSHEET_TOKN' is no setting" in warning
    assert warning.endswith("The nearest is RAPSHEET_TOKEN.")


@pytest.fixture
def at_site(site):
    """The options with which a command acts as that subject."""
    server = site.servers[0].address
    return lambda subject, name: ("--server", server, "--token", signed(subject, name=name))


def test_a_reserved_player_is_told_of_the_seat_and_an_outsider_is_refused(run, admin, at_site):
    subjects = [new_subject() for _ in range(3)]
    blue, outsider = map(at_site, subjects[1:], ("Blue", "Green"))
    seats = [{"subject": subject} for subject in subjects[:2]]
    game = admin.arrange_game("duel", seats, join_timeout=600)
    eventually(lambda: game.id in [each.id for each in admin.list_games()])

    assert f"rapsheet play --join {game.id}" in run("watch", *blue)
    listed = run("watch", *outsider)
    assert re.search(rf"{game.id} +duel +reserved", listed) and "--join" not in listed
    assert "reserved" in run("play", "--join", game.id, *outsider, exit_code=1)
    assert admin.get_game(game.id).version == game.version


def test_a_reserved_player_takes_the_seat_and_learns_who_did_not_come(start, site, admin, at_site):
    red, blue = site.user(name="Red"), site.user(name="Blue")
    game = admin.arrange_game("duel", [{"subject": each.subject} for each in (red, blue)])

    player = start("play", "--join", game.id, *at_site(blue.subject, "Blue"))
    lines = [player.stdout.readline() for _ in range(2)]
    admin.delete_player(red.player_id)

    assert lines[1] == "At the table: Red (expected), Blue (you).\n"
    assert player.stdout.read().endswith("cannot start without a player who was deleted.\n")


def test_the_new_endings_are_told_truthfully(run, site, admin):
    red, blue = site.user(name="Red"), site.user(name="Blue")
    seats = [{"subject": each.subject} for each in (red, blue)]
    watch = "watch", "--server", site.servers[0].address
    expired = admin.arrange_game("duel", [seats[0], {"bot": "random"}], join_timeout=0.1)
    abandoned = admin.arrange_game("duel", seats, start=True)
    eventually(lambda: admin.get_game(expired.id).finished)
    admin.delete_player(blue.player_id)

    assert run(*watch, expired.id).splitlines()[1:] == [
        "At the table: Red (did not join), Random (bot).",
        "Red did not join in time.",
    ]
    told = run(*watch, abandoned.id)
    assert "Deleted player is removed, as the account was deleted." in told
    assert told.endswith("Red is the last one left, and wins.\n") and "resign" not in told


def test_the_http_port_is_named_as_such(run, server):
    (line,) = run("watch", "--server", server.http_url, exit_code=1).splitlines()

    assert "is an HTTP port" in line
    assert "Start one" not in line


def test_a_restarted_deadline_does_not_disturb_a_player(start, start_server, guest, stack):
    server = start_server("--heartbeat", "0.1")
    relay = stack.enter_context(Relay(server.address))
    clients = [guest(address=server.address) for _ in range(2)]
    game, mover, waiting = between(*clients, move_timeout=600)
    relay.meddle = later_deadline_in_heartbeats
    player = start("play", "--join", game.id, "--token", waiting.token, "--server", relay.address)
    eventually(lambda: relay.answered["Play"] > 2)

    mover.resign(game.id)

    assert player.stdout.read().endswith("is the last one left, and wins.\n")


def test_a_clock_a_takeback_an_autopilot_and_a_rematch(run, guest):
    terms = "--bank", "10m", "--increment", "2", "--allow-takebacks", "--allow-autopilot"

    output = run(
        "play", "duel", "--bots", "random", *terms, typed="1\ntakeback\nautopilot random\n"
    )
    again = run("play", "--rematch", game_id(output), typed="quit\n")

    assert re.search(r"Clocks: Guest \d+:\d\d \(running\)\.", output)
    assert re.search(r"Your move \(\d+:\d\d\)", output)
    assert "Guest takes a move back" in output
    assert "The random bot is playing for you." in output
    assert guest().get_game(game_id(again)).rematch_of == game_id(output)


def test_a_takeback_is_answered(run, guest):
    game, mover, rival = between(guest("Red"), guest("Red"), allow_takebacks=True)
    finish_turn(mover, game.id)
    turn = rival.get_game(game.id)
    rival.submit_move(turn, turn.legal_moves[0])
    mover.request_takeback(game.id)

    output = run("play", "--join", game.id, "--token", rival.token, typed="decline\nquit\n")

    assert "Type `allow` or `decline`" in output
    assert "declines the takeback" in mover.list_events(game.id)[-1].description


def test_a_player_is_told_of_a_timeout(start):
    player = start("play", "duel", "--per-turn", "3", "--on-expiry", "bot:Random")

    output = player.stdout.read()

    assert "Your time ran out, so a bot took over." in output
    assert "Type `autopilot off` to take your seat back." in output


@pytest.mark.parametrize(
    ("terms", "advice"),
    [
        ("--increment 2", "needs --per-turn or --bank"),
        ("--bank 1m --on-expiry nap", "forfeit, bot"),
    ],
)
def test_a_clock_that_makes_no_sense_is_explained(run, terms, advice):
    assert advice in run("play", "duel", *terms.split(), exit_code=2)


def test_a_rivals_bid_does_not_ask_for_a_move_again(run, start_server, tmp_path):
    server = start_server(env=with_gavel(tmp_path))
    command = "play", "gavel", "--bots", "random,greedy", "--server", server.address

    output = run(*command, typed=FIRST_MOVE_ALWAYS)

    assert output.count(" 1) Bid") == 7
    assert "moved on" not in output


def test_names_in_any_script_are_shown_as_typed(run, guest):
    persian, family = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "\U0001f469\u200d\U0001f467 Mum"
    game, first, _ = between(guest(persian), guest(family))
    first.resign(game.id)

    assert f"At the table: \u2068{persian}\u2069, {family}." in run("watch", game.id)


def test_the_demo_plays_and_verifies_each_game(tmp_path):
    command = [sys.executable, "-m", "rapsheet", "demo"]

    output = subprocess.check_output(command, cwd=tmp_path, text=True)

    assert re.findall(r"holds: (\w+) game \w+, finished", output) == ["chase", "duel"]
    assert not list(tmp_path.iterdir())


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


def test_two_terminals_find_each_other_and_are_told_their_ratings(start, run):
    terms = "duel", "--find", "--rated", "--bank", "61m"
    players = [start("play", *terms, "--name", name) for name in ("Ada", "Bo")]

    with ThreadPoolExecutor(2) as pool:
        outputs = [out for out, _ in pool.map(lambda p: p.communicate(FIRST_MOVE_ALWAYS), players)]

    assert [player.returncode for player in players] == [0, 0]
    ratings = [re.findall(r"^(\w+) is now rated (\S+) ", out, re.MULTILINE) for out in outputs]
    assert ratings[0] == ratings[1]
    assert dict(ratings[0])["Ada"] in run("ratings", "duel", "--player", "me", "--name", "Ada")
    assert "needs a clock" in run("play", "duel", "--find", "--rated", exit_code=2)
    assert "--find takes" in run("play", "duel", "--find", "--private", exit_code=2)
