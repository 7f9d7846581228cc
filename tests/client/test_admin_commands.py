"""`rapsheet admin`, as support staff and their scripts use it."""

import gzip
import json
from uuid import uuid4

import pytest

from rapsheet.service.players.keyring import parse_token_keys
from rapsheet.service.players.tokens import ADMIN_SUBJECT, Scope, mint
from tests.support.commands import rapsheet
from tests.support.processes import Process
from tests.support.site import TOKEN_KEY, new_subject
from tests.support.waiting import eventually


@pytest.fixture
def run(site):
    env = {"RAPSHEET_SERVER": site.server.address, "RAPSHEET_TOKEN": site.admin.token}

    def run(*arguments, exit_code=0):
        done = rapsheet("admin", *arguments, env=env | {"COLUMNS": "200"})
        assert done.exit_code == exit_code, done.stderr
        if "--json" in arguments and not exit_code:
            return [json.loads(line) for line in done.stdout.splitlines()]
        return done.stderr if exit_code else done.stdout

    return run


def test_a_game_is_arranged_found_shown_and_voided(run, site):
    red, subject, match = site.user(name="Red, Blue"), new_subject(), uuid4().hex
    seats = f"player:{red.player_id}", f"Subject={subject}", "bot:Random"
    terms = "--label", f"match={match}", "--join-timeout", "10m", "--options", '{"max_rounds": 15}'
    arrange = "arrange", "Chase", *seats, *terms, "--private", "--command-id", match

    (game,) = run(*arrange, "--json")
    printed = run(*arrange).splitlines()
    (listed,) = eventually(lambda: run("games", "--label", f"match={match}", "--json"))

    assert [(each["seat"], each["reserved"], each["subject"]) for each in game["seats"]] == [
        (0, True, red.subject),
        (1, True, subject),
        (2, False, ""),
    ]
    assert printed[:3] == [
        f"{game['id']}  chase, private: open until {game['deadline']}",
        f"  Label match={match}",
        f"  Seat 0  “Red, Blue” (expected)  player:{red.player_id}  subject:{red.subject}",
    ]
    assert listed["id"] == game["id"]
    assert game["id"] in run("games", "--player", f"subject:{subject}", "--status", "OPEN")
    assert run("games", "--player", red.player_id, "--status", "running") == "No game matches.\n"
    assert "finished (voided)" in run("void", game["id"], "--note", "a mistake")
    assert run("game", game["id"], "--json")[0]["result"]["reason"] == "voided"
    assert "result" not in run("game", game["id"], "--at", game["version"], "--json")[0]


def test_a_list_says_when_it_is_cut_short(run):
    cup = f"cup={uuid4().hex}"
    for _ in range(2):
        run("arrange", "duel", f"subject:{new_subject()}", "bot:random", "--label", cup)
    eventually(lambda: len(run("games", "--label", cup, "--limit", 0, "--json")) == 2)

    assert run("games", "--label", cup, "--limit", 1).endswith("raise --limit.\n")
    assert len(run("games", "--label", cup, "--limit", 1, "--json")) == 1
    assert "--limit" not in run("games", "--label", cup, "--limit", 2)


def test_a_seats_view_needs_a_token_that_may_moderate(run):
    seats = [f"subject:{new_subject()}" for _ in range(2)]
    (game,) = run("arrange", "duel", *seats, "--start", "--json")
    show = "game", game["id"], "--as-seat", game["waiting_for"][0]
    reader, _ = mint(parse_token_keys(TOKEN_KEY), ADMIN_SUBJECT, 600, scopes={Scope.READ})

    (seen,) = run(*show, "--json")

    assert seen["view"]["round"] == 1
    assert f"Legal: {seen['legal_moves'][0]['description']}" in run(*show)
    assert "moderate" in run(*show, "--token", f"Bearer {reader}", exit_code=1)


def test_a_player_is_found_renamed_exported_and_deleted(run, site, tmp_path):
    red = site.user(name="Red")
    who = f"subject:{red.subject}"

    for typed in red.subject, who, f" Subject={red.subject}":
        assert run("find-player", typed) == f"{red.player_id}  Red\n"
    assert run("rename-player", f" {red.player_id.upper()} ", "Blue", "--json") == [
        {"player_id": red.player_id, "display_name": "Blue"}
    ]
    run("export-player", who, "-o", tmp_path / "red.jsonl.gz")
    assert gzip.decompress((tmp_path / "red.jsonl.gz").read_bytes()).decode() == run(
        "export-player", who
    )
    assert run("export-player", who, "--json")[1]["profile"]["display_name"] == "Blue"
    assert "Cannot write" in run("export-player", who, "-o", tmp_path / "no" / "x", exit_code=2)
    assert "Add --yes" in run("delete-player", who, exit_code=2)
    assert run("delete-player", who, "--yes", "--json")[0]["deleted"]
    assert "no player" in run("find-player", red.subject, exit_code=1)


@pytest.mark.parametrize(
    ("arguments", "exit_code", "says"),
    [
        (["games", "--token", " "], 2, "rapsheet token --admin"),
        (["games", "--status", "paused"], 2, "open, running, finished"),
        (["games", "--label", "final"], 2, "KEY=VALUE"),
        (["games", "--label", "a=1", "--label", "a=2"], 2, "two values"),
        (["games", "--player", ""], 2, "their id or subject:SUB"),
        (["delete-player", "user-1", "--yes"], 2, "their id or subject:SUB"),
        (["delete-player", "0" * 20, "--yes"], 1, "There is no player"),
        (["arrange", "duel", "user-1", "user-2"], 2, "subject:SUB, player:ID or bot:NAME"),
        (["arrange", "duel", "subject:a", "subject:a"], 1, "the same player"),
        (["arrange", "duel", "subject:a", "bot:random", "--options", "{"], 2, "--options"),
        (["game", "0" * 20], 1, "no such game"),
    ],
)
def test_a_mistake_is_named(run, arguments, exit_code, says):
    assert says in run(*arguments, exit_code=exit_code)


def test_the_feed_is_printed_as_it_comes_and_goes_on_from_a_cursor(run, site, stack):
    def follow(*options):
        connection = "--server", site.server.address, "--token", site.admin.token
        return stack.enter_context(Process("admin", "feed", *connection, *options)).stdout

    (game,) = run("arrange", "duel", f"subject:{new_subject()}", "bot:random", "--json")
    pages = map(json.loads, follow("--json"))
    page = next(each for each in pages if game["id"] in json.dumps(each))
    run("void", game["id"])

    (commit,) = [each for each in page["commits"] if each["game_id"] == game["id"]]
    assert commit["events"][0]["type"] == "rapsheet.v1.GameCreated"
    assert commit["summary"]["status"] == "GAME_STATUS_OPEN"
    lines = follow("--cursor", page["cursor"], "--summaries-only")
    assert "finished (voided)" in next(line for line in lines if game["id"] in line)


def test_a_game_with_a_clock_is_arranged_and_its_seats_are_given_away(run, site):
    red, blue, green = (site.user(name=name) for name in ("Red", "Blue", "Green"))
    seats = f"player:{red.player_id}", f"player:{blue.player_id}"
    terms = "--per-turn", "1d", "--on-expiry", "default-moves", "--allow-takebacks"
    (game,) = run("arrange", "duel", *seats, "--start", *terms, "--json")

    run("replace-seat", game["id"], 0, f"subject:{green.subject}")
    printed = run("replace-seat", game["id"], 1, "bot:Random")

    assert "duel, casual: running" in printed
    assert "The terms: 1 d free a turn, then default moves; takebacks are allowed." in printed
    assert f"Seat 0  Green  player:{green.player_id}" in printed
    assert "Seat 1  Random (bot)  bot:random" in printed
    assert "A seat is subject:SUB" in run("replace-seat", game["id"], 0, "Red", exit_code=2)
