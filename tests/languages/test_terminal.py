"""The terminal client in German, run as a person or a script runs it."""

import re

import pytest

from tests.client.terminal import FIRST_MOVE_ALWAYS
from tests.languages.english import english_in
from tests.support.commands import output_of
from tests.support.sweeps import slow


@pytest.fixture
def home(home):
    return home | {"RAPSHEET_NAME": "Rot"}


def game_id(output):
    return re.search(r", Partie (\w+)", output)[1]


@pytest.mark.parametrize(
    "game",
    [slow(["duel", "--campaign"]), ["chase", "--options", '{"max_rounds": 15}', "--bank", "9m"]],
)
def test_a_whole_game_is_played_watched_and_replayed_without_english(run, home, game, tmp_path):
    played = run("play", *game, "--language", "de", typed=FIRST_MOVE_ALWAYS)
    watched = run("watch", game_id(played), "--from-start", RAPSHEET_LANGUAGE="de_DE.UTF-8")
    output_of("export", game_id(played), "-o", tmp_path / "game.jsonl", env=home)
    replayed = run("replay", tmp_path / "game.jsonl", "--language", "DE")

    assert re.search(r"Am Tisch: Rot \(du\), \w+ Bot \(Computer\)\.", played)
    assert not re.search(r"[Ss]eat \d", played + watched)
    assert not english_in(played, watched, replayed)
    assert played.splitlines()[-1] == watched.splitlines()[-1]


def test_commands_are_typed_in_german_or_in_english(run):
    typed = "hilfe\nZÜGE\nbrett\n99\nzurücknehmen\naufgeben\nnein\nwähle\n"
    typed += "Unentschieden anbieten\nZeit geben 30s\nende\n"
    first = run("play", "duel", "--language", "de", typed=typed)

    second = run("play", "--join", game_id(first), "--language", "de", typed="resign\nja\n")

    assert first.count("Diesen Zug gibt es nicht") == 1
    assert "In dieser Partie sind keine Zugrücknahmen erlaubt." in first
    assert "Du spielst weiter." in first
    assert "Gieriger Bot (Computer) lehnt" in first
    assert first.endswith("--language de --name Rot\n")
    assert second.endswith("Nur Gieriger Bot (Computer) ist noch im Spiel und gewinnt.\n")
    assert not english_in(first, second)


def test_errors_are_german_and_an_unknown_language_is_english(run):
    usage = run("play", "duel", "--rated", "--language", "de", exit_code=2)
    unknown = run("watch", "0" * 20, "--language", "xx", exit_code=2)

    assert "Eine gewertete Partie braucht eine Uhr" in usage
    assert "no language 'xx', only de, en" in unknown
    assert "There is no such game" in unknown
