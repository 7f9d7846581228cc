import json

import pytest

from rapsheet.client.audit import verify_file
from rapsheet.domain.audit.export import Header
from rapsheet.domain.audit.verify import Status
from rapsheet.domain.rules import Sight
from rapsheet.testing import BadExport, LocalGame, Refusal, RuleError
from rapsheet.v1.table_pb2 import GameFinished, Resign
from tests.audit.logs import Log, played
from tests.kit.gavel import Gavel
from tests.kit.pig import Pig, pb


def rolls(game, count=12):
    return [game.move(game.waiting_for[0], pb.Roll())[0].rolled[0] for _ in range(count)]


def test_a_scripted_game_is_played_to_its_end():
    game = LocalGame(Pig, 2, options={"goal": 15}, picks=[11, 3], rolls=[1])
    game.script(rolls=[6, 6])

    assert [game.view(seat).hands[0].poke for seat in (0, 1, None)] == [11, 0, 0]
    assert (game.legal_moves(0), game.legal_moves(1)) == ([pb.Roll()], [])
    assert game.move(0, pb.Roll()) == [pb.DieRolled(rolled=[1]), pb.TurnEnded(next_seat=1)]
    assert (rolls(game, 2), game.waiting_for, game.result) == ([6, 6], [1], None)
    assert game.move(1, pb.Hold())[-1] == GameFinished(result=game.result)
    assert (game.finished, game.result.winners, game.waiting_for) == (True, [1], [])
    assert game.view().hands[0].poke == 11
    with pytest.raises(ValueError, match="scripted"):
        game.export()


def test_a_seed_gives_one_game_and_a_copy_goes_on_by_itself():
    game = LocalGame(Pig(), seed=1)
    same, other, version = game.copy(), game.copy(seed=1), game.version

    dice = rolls(game)

    assert same.version == len(same.entries) == version
    assert dice == rolls(same) == rolls(LocalGame(Pig, seed=1))
    assert rolls(other) != dice != rolls(LocalGame(Pig, seed=2))
    assert game.copy().play_out() == same.play_out() and not game.finished


def test_simultaneous_seats_move_in_any_order():
    game = LocalGame(Gavel, 3)

    game.move(2, game.legal_moves(2)[0])

    assert game.waiting_for == [0, 1]


@pytest.mark.parametrize(
    ("seat", "move", "error", "says"),
    [
        (0, pb.Hold(), RuleError, "Rule 3: roll before you hold"),
        (1, pb.Roll(), Refusal, "not the turn of seat 1; the game waits for seat 0"),
        (-1, pb.Roll(), Refusal, "no seat -1; give one from 0 to 1"),
        (0, Resign(), Refusal, r"Resign is no move of this game; give Roll\(\), Hold\(\)"),
        (0, pb.Roll, Refusal, "is no move of this game"),
    ],
)
def test_a_refused_move_changes_nothing(seat, move, error, says):
    game = LocalGame(Pig, rolls=[5])

    with pytest.raises(error, match=says):
        game.move(seat, move)

    assert rolls(game, 1) == [5]


@pytest.mark.parametrize(
    ("game", "terms", "says"),
    [
        ("go", {}, "No game type 'go'; choose from"),
        (dict, {}, "its subclass of Rules"),
        (Pig, {"seat_count": 9}, "2 to 4"),
        (Pig, {"options": {"gaol": 20}}, "gaol"),
        (Pig, {"options": pb.Roll()}, "Options, not Roll"),
        (Pig, {"content": "deluxe"}, "Choose content from standard"),
        (Pig, {"scenario": "one"}, "No scenario 'one'"),
        (Pig, {"rolls": [7]}, "1 to 6, not 7"),
        (Pig, {"picks": [3, 3]}, r"picks 3, but the rules offer \[1, 5,"),
    ],
)
def test_bad_terms_are_named(game, terms, says):
    with pytest.raises((Refusal, TypeError, ValueError), match=says):
        LocalGame(game, **terms)


def test_an_export_verifies_and_loads_at_any_version(tmp_path):
    game, path = LocalGame("duel", scenario="first-night"), tmp_path / "game.jsonl"
    start = game.copy()
    game.export(path)
    assert verify_file(path).status is Status.UNFINISHED

    game.play_out()
    game.export(path)

    assert verify_file(path).status is Status.HOLDS
    assert LocalGame.from_export(path).result == game.result
    loaded = LocalGame.from_export(path, at=1)
    move = start.legal_moves(seat := start.waiting_for[0])[0]
    assert loaded.move(seat, move) == start.move(seat, move)
    assert loaded.export() == start.export()


@pytest.mark.parametrize("fixed_in", [1, 2])
def test_a_bug_report_loads_up_to_the_move_that_a_fix_changes(tmp_path, fixed_in):
    class Fixed(Pig):
        version = fixed_in

        def decide(self, state, seat, move, chance):
            if isinstance(move, pb.Hold):
                raise RuleError("3", "never hold")
            return super().decide(state, seat, move, chance)

    game, path = LocalGame(Pig), tmp_path / "bug.jsonl"
    game.play_out("greedy")
    game.export(path)
    held = Log(None, game.entries).versions(lambda e: getattr(e.payload, "banked", 0))[0]

    assert LocalGame.from_export(path, at=held - 1, rules=Fixed).view().at_stake >= 20
    with pytest.raises(BadExport, match="the rules refuse"):
        LocalGame.from_export(path, at=held, rules=Fixed)


def test_a_running_game_loads_only_with_all_its_secrets(tmp_path):
    game, path = LocalGame(Pig), tmp_path / "game.jsonl"
    game.export(path)
    assert LocalGame.from_export(path, rules=Pig).view(1) == game.view(1)

    path.write_text(Log(Header(game.table.id, "pig"), game.entries).text(Sight(0)))

    with pytest.raises(BadExport, match="lacks a secret of event 6"):
        LocalGame.from_export(path, rules=Pig)


@pytest.mark.parametrize(
    ("change", "at", "says"),
    [
        (lambda lines: [], None, "it is empty"),
        (lambda lines: lines[:9], None, "cut off"),
        (lambda lines: lines[:5] + lines[6:], 9, "event 5"),
        (lambda lines: lines, 10_000, "it has versions 1 to"),
        (lambda lines: lines, 0, "it has versions 1 to"),
    ],
)
def test_a_bad_export_is_named(tmp_path, change, at, says):
    path = tmp_path / "game.jsonl"
    path.write_text("\n".join(map(json.dumps, change(played("duel").lines()))))

    with pytest.raises(BadExport, match=f"game.jsonl: .*{says}"):
        LocalGame.from_export(path, at=at)
