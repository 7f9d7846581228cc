"""The verifier decides arrangements and removals again."""

import pytest

from rapsheet.domain.audit.explain import Explainer
from rapsheet.domain.audit.verify import Status, verify
from rapsheet.domain.audit.witness import Cheating, Witness
from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.domain.messages import pack
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.lobby.create import Terms, arrange
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import table_pb2 as pb
from tests.audit.logs import Log, failure, judge
from tests.audit.test_live import check_with_node
from tests.frontends.node import needs_node
from tests.kit.test_sealed_moves import Dealt
from tests.support.commands import rapsheet

SEED, NOON = bytes(range(32)), 1_800_000_000_000


def arranged(*commands, game_type=None, start=False):
    """The log of a game for red and blue. Each command comes with its actor, a second later."""
    command = pb.Arrange(
        seats=[pb.SeatHolder(player_id="red"), pb.SeatHolder(player_id="blue")],
        labels=[pb.Label(key="match", value="7")],
        join_timeout_millis=2000,
        start=start,
    )
    game_type = game_type or installed_games().newest("duel")
    commits = [arrange(game_type, "game-1", Terms(), command, SEED, NOON)]
    for actor, each in commands:
        commits.append(decide(commits[-1].after, actor, each, commits[-1].after.time + 1000))
    return Log.of(commits)


JOINS = ("blue", pb.Join()), ("blue", pb.Leave()), ("red", pb.Join()), ("blue", pb.Join())
DECLINE = "blue", pb.Decline()
REMOVAL = "", pb.RemovePlayer(player_id="red")


@pytest.mark.parametrize("name", ["chase", "duel"])
def test_a_game_that_starts_at_once_holds_with_its_seed_hidden_and_open(name, tmp_path):
    log = arranged(REMOVAL, game_type=installed_games().newest(name), start=True)
    (tmp_path / "game.jsonl").write_text(log.text())

    running = judge(log.running().lines())

    assert (running.status, running.rules_checked_to) == (Status.UNFINISHED, len(log.running()))
    assert "no client seeds" in rapsheet("verify", tmp_path / "game.jsonl").output
    story = rapsheet("replay", tmp_path / "game.jsonl").output
    assert "the account was deleted" in story
    assert "resign" not in story


@pytest.mark.parametrize(
    ("commands", "sentence"),
    [
        ([JOINS[0], ("", pb.TimeOut())], "Seat 0 did not join in time."),
        ([("", pb.Expire())], "Seat 0 and seat 1 did not join in time."),
        ([DECLINE], "Seat 1 declined to play."),
        ([REMOVAL], "The game is cancelled: it cannot start without a player who was deleted."),
        ([*JOINS, REMOVAL], "Seat 1 is the last one left, and wins."),
    ],
)
def test_each_new_ending_holds_and_keeps_its_hashed_sentence(commands, sentence):
    log = arranged(*commands)

    assert log[len(log)].payload.result.description == sentence
    assert judge(log.lines()).status is Status.HOLDS


@pytest.mark.parametrize(
    ("event", "change"),
    [
        (pb.GameCreated, lambda _, event, __: setattr(event, "host", "red")),
        (pb.SeatsReserved, lambda _, event, __: event.player_ids.reverse()),
        (pb.LabelsAttached, lambda _, event, __: setattr(event.labels[0], "value", "8")),
        (pb.PlayerJoined, lambda _, event, __: setattr(event, "player_id", "green")),
        (pb.PlayerRemoved, lambda _, event, __: setattr(event, "seat", 1)),
        (pb.PlayerRemoved, lambda envelope, *_: setattr(envelope, "actor", "blue")),
        (pb.PlayerRemoved, lambda envelope, *_: envelope.command.CopyFrom(pack(pb.Arrange()))),
    ],
)
def test_a_forged_event_does_not_hold(event, change):
    log = arranged(*JOINS, REMOVAL)
    version = log.first(event)

    assert failure(log.forge(version, change).lines())[0] == version


def declined_by(actor):
    log = arranged(DECLINE)
    return log.forge(len(log) - 1, lambda envelope, *_: setattr(envelope, "actor", actor))


@pytest.mark.parametrize("actor", ["red", ""])
def test_a_seat_that_another_declines_is_caught_without_the_rules(actor):
    witness = Witness("game-1")

    with pytest.raises(Cheating, match="not theirs to decline"):
        for entry in declined_by(actor).entries:
            witness.see_record(entry.record)


def test_a_hidden_draw_in_the_command_that_creates_the_game_is_explained():
    game_type, explainer = GameType(Dealt()), Explainer(8)
    log = arranged(REMOVAL, game_type=game_type, start=True)
    catalog = Catalog([game_type.rules])

    assert verify(log.running().lines(), catalog).status is Status.UNFINISHED
    assert verify(log.lines(), catalog, observe=explainer.observe).status is Status.HOLDS
    assert "of 3 is drawn" in "\n".join(explainer.lines())


@needs_node
def test_the_node_checker_follows_reserved_seats_and_removals(tmp_path):
    def exit_code(log):
        (tmp_path / "game.jsonl").write_text(log.text())
        return check_with_node(tmp_path / "game.jsonl").exit_code

    log = arranged(*JOINS, REMOVAL)
    stolen = log.forge(log.first(pb.PlayerJoined), lambda _, e, __: setattr(e, "player_id", "x"))

    assert exit_code(log) == exit_code(arranged(REMOVAL, start=True)) == 0
    assert exit_code(stolen) == 1
    assert (exit_code(arranged(DECLINE)), exit_code(declined_by("red"))) == (0, 1)
