"""The terminal client in German, run as a person or a script runs it."""

import os
import re
import subprocess
import sys

import pytest

from tests.languages.english import english_in

FIRST_MOVE_ALWAYS = "1\n" * 3000


@pytest.fixture
def run(server, tmp_path):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("RAPSHEET_")}
    home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path / "config"), "COLUMNS": "100"}
    env = clean | home | {"RAPSHEET_SERVER": server.address, "RAPSHEET_NAME": "Rot"}

    def run(*arguments, typed="", exit_code=0, **variables):
        done = subprocess.run(
            [sys.executable, "-m", "rapsheet", *arguments],
            input=typed,
            env=env | variables,
            capture_output=True,
            text=True,
        )
        assert done.returncode == exit_code, done.stderr
        return done.stdout + done.stderr

    return run


def game_id(output):
    return re.search(r", Partie (\w+)", output)[1]


@pytest.mark.parametrize(
    "game", [["duel", "--campaign"], ["chase", "--options", '{"max_rounds": 15}', "--bank", "9m"]]
)
def test_a_whole_game_is_played_watched_and_replayed_without_english(run, game, tmp_path):
    played = run("play", *game, "--language", "de", typed=FIRST_MOVE_ALWAYS)
    watched = run("watch", game_id(played), "--from-start", RAPSHEET_LANGUAGE="de_DE.UTF-8")
    run("export", game_id(played), "-o", tmp_path / "game.jsonl")
    replayed = run("replay", tmp_path / "game.jsonl", "--language", "DE")

    assert re.search(r"Am Tisch: Rot \(du\), \w+ Bot \(Computer\)\.", played)
    assert not re.search(r"[Ss]eat \d", played + watched)
    assert not english_in(played, watched, replayed)
    assert played.splitlines()[-1] == watched.splitlines()[-1]


def test_commands_are_typed_in_german_or_in_english(run):
    typed = "hilfe\nZÜGE\nbrett\n99\nzurücknehmen\naufgeben\nnein\nwähle\nende\n"
    first = run("play", "duel", "--language", "de", typed=typed)

    second = run("play", "--join", game_id(first), "--language", "de", typed="resign\nja\n")

    assert first.count("Diesen Zug gibt es nicht") == 1
    assert "In dieser Partie sind keine Zugrücknahmen erlaubt." in first
    assert "Du spielst weiter." in first
    assert first.endswith("--language de --name Rot\n")
    assert second.endswith("Nur Gieriger Bot (Computer) ist noch im Spiel und gewinnt.\n")
    assert not english_in(first, second)


def test_errors_are_german_and_an_unknown_language_is_english(run):
    usage = run("play", "duel", "--rated", "--language", "de", exit_code=2)
    unknown = run("watch", "0" * 20, "--language", "xx", exit_code=2)

    assert "Eine gewertete Partie braucht eine Uhr" in usage
    assert "no language 'xx', only de, en" in unknown
    assert "There is no such game" in unknown
