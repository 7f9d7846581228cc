"""Reserved seats, clocks, takebacks, sealed moves and quick match, in the terminal."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.client.games import between, finish_turn
from tests.client.relay import Relay, later_deadline_in_heartbeats
from tests.client.terminal import FIRST_MOVE_ALWAYS, game_id
from tests.support.plugins import with_gavel
from tests.support.site import new_subject, signed
from tests.support.waiting import eventually


@pytest.fixture
def at_site(site):
    """The options with which a command acts as that subject."""
    server = site.server.address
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
    assert "reserved" in run("play", "--join", game.id, *outsider, exit_code=2)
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
    watch = "watch", "--server", site.server.address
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


def test_a_proposal_is_answered_time_is_given_and_a_game_is_aborted(run, guest):
    game, mover, rival = between(guest("Red"), guest("Red"), clock={"bank": 600})
    rival.propose(game.id, "draw")
    typed = "decline\ngive time soon\ngive time 2 min Al\ngive time 2 min re\noffer draw\nabort\n"

    output = run("play", "--join", game.id, "--token", mover.token, typed=typed)

    for words in ["Type `allow` or `decline`", "a time such as 30s", "No such player", "aborts"]:
        assert words in output
    told = " ".join(event.description for event in rival.list_events(game.id)[-6:])
    assert re.search("declines.* 2 min.*offers a draw.*abort", told)


def test_a_player_is_told_of_a_timeout(start, start_server):
    server, terms = start_server(), ("--per-turn", "60", "--on-expiry", "bot:Random")
    player = start("play", "duel", *terms, "--bots", "random", "--server", server.address)
    next(line for line in player.stdout if " 1) " in line)

    server.clock.advance(60)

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


def test_a_rivals_bid_does_not_ask_for_a_move_again(run, start_process, tmp_path):
    server = start_process(env=with_gavel(tmp_path))
    command = "play", "gavel", "--bots", "random,greedy", "--server", server.address

    output = run(*command, typed=FIRST_MOVE_ALWAYS)

    assert output.count(" 1) Bid") == 7
    assert "moved on" not in output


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
