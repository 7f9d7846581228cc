"""`rapsheet analyse`."""

import json

import pytest

from rapsheet.testing import LocalGame
from tests.kit.pig import Pig
from tests.support.commands import json_of, output_of, rapsheet, rapsheet_process
from tests.support.plugins import with_pig


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A short Duel of random moves: as it ran, as it ended, and altered."""
    folder, game = tmp_path_factory.mktemp("exports"), LocalGame("duel", seed=1)
    while game.version < 25:
        game.move(seat := game.waiting_for[0], game.random.choice(game.legal_moves(seat)))
    game.export(folder / "running.jsonl")
    game.resign(1)
    text = game.export(folder / "finished.jsonl")
    (folder / "altered.jsonl").write_text(text.replace("player-1", "player-2"))
    return folder


def test_json_has_the_seats_the_chances_and_the_marked_moves_with_zeros_written_out(folder):
    found = json_of("analyse", folder / "finished.jsonl")

    assert [(seat["seat"], seat["bot"]) for seat in found["seats"]] == [(0, ""), (1, "")]
    assert found["seats"][0]["luck"] == -found["seats"][1]["luck"]
    assert found["chances"][-1]["win"] == [1, 0]
    assert found["marked_moves"][0].keys() == {
        "version",
        "seat",
        "grade",
        "loss",
        "played",
        "better",
    }


def test_the_text_names_each_marked_move_and_says_that_all_cards_are_open(folder):
    marked = json_of("analyse", folder / "finished.jsonl")["marked_moves"][0]

    text = output_of("analyse", folder / "finished.jsonl")

    assert f"Event {marked['version']}: " in text
    assert f"  Better: {marked['better']['description']}\n" in text
    assert "all cards open" in text


def test_the_text_is_translated(folder):
    text = output_of("analyse", folder / "finished.jsonl", "--language", "de")

    assert "Besser: " in text and "Glück" in text
    assert not any(word in text for word in ("wins", "Pick", "loss", "Gave"))


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [("running", 3, "has not ended"), ("altered", 1, "DOES NOT HOLD"), ("missing", 2, "cannot be")],
)
def test_a_file_that_cannot_be_analysed_says_why(folder, name, code, words):
    done = rapsheet("analyse", folder / f"{name}.jsonl")

    assert (done.exit_code, done.stdout) == (code, "")
    assert words in done.stderr


def test_a_bad_file_does_not_stop_the_others(folder):
    done = rapsheet("analyse", folder, "--json")

    lines = [json.loads(line) for line in done.stdout.splitlines()]
    found = [(line["status"], "chances" in line) for line in lines]
    assert found == [("fails", False), ("holds", True), ("unfinished", False)]
    assert done.exit_code == 1


@pytest.mark.slow
def test_every_process_gives_the_same_numbers_for_a_plug_in_too(tmp_path, seed):
    for name, rules in ("chase", "chase"), ("duel", "duel"), ("pig", Pig):
        game = LocalGame(rules, seed=seed)
        game.play_out("greedy")
        game.export(tmp_path / f"{name}.jsonl")
    files, env = sorted(tmp_path.glob("*.jsonl")), with_pig(tmp_path)

    one, other = (
        rapsheet_process("analyse", *files, "--json", env=env | {"PYTHONHASHSEED": hashing})
        for hashing in "12"
    )

    assert one == other
    assert (one.exit_code, len(one.stdout.splitlines())) == (0, 3)
