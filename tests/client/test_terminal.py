"""`rapsheet play`, `watch` and `demo`, run as a person or a script runs them."""

import re
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.client.games import against_a_bot, between, play_out
from tests.client.terminal import FIRST_MOVE_ALWAYS, game_id
from tests.support.commands import output_of


@pytest.mark.parametrize("game", [["duel"], ["chase", "--options", '{"max_rounds": 15}']])
def test_a_whole_game_against_a_bot_in_names_and_words(run, guest, game):
    output = run("play", *game, "--name", "Red", typed=FIRST_MOVE_ALWAYS)

    assert "At the table: Red (you), Greedy (bot)." in output
    assert not re.search(r"[Ss]eat \d", output)
    assert guest().get_game(game_id(output)).finished


def test_quitting_keeps_the_seat_for_the_same_name_and_resigning_asks_first(run, tmp_path):
    first = run("play", "duel", typed="99\nresign\nno\nquit\n")
    (token_file,) = tmp_path.rglob("*.token")
    stranger = run("play", "--join", game_id(first), "--name", "Blue", exit_code=2)

    second = run("play", "--join", game_id(first), typed="resign\nyes\n")

    assert "No such move" in first
    assert "You play on." in first
    assert f"rapsheet play --join {game_id(first)}" in first.splitlines()[-1]
    assert stat.S_IMODE(token_file.stat().st_mode) == 0o600
    assert "Every seat is taken" in stranger
    assert second.endswith("Greedy (bot) is the last one left, and wins.\n")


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


def test_the_list_tells_a_bot_from_a_person_of_its_name(run, guest):
    host = guest()
    with_bot, with_person = (host.create_game("chase", 3).id for _ in range(2))
    host.add_bot(with_bot, "strong")
    (person := guest("Strong")).join_game(with_person)
    for client in host, person:
        next(client.list_games())

    listed = run("watch")

    assert re.search(rf"{with_bot} +chase +open +Strong \(bot\), -, -", listed)
    assert re.search(rf"{with_person} +chase +open +Strong, -, -", listed)


def test_names_in_any_script_are_shown_as_typed(run, guest):
    persian, family = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "\U0001f469\u200d\U0001f467 Mum"
    game, first, _ = between(guest(persian), guest(family))
    first.resign(game.id)

    assert f"At the table: \u2068{persian}\u2069, {family}." in run("watch", game.id)


@pytest.mark.slow
def test_the_demo_plays_and_verifies_each_game(tmp_path):
    output = output_of("demo", cwd=tmp_path)

    assert re.findall(r"holds: (\w+) game \w+, finished", output) == ["chase", "duel"]
    assert not list(tmp_path.iterdir())
