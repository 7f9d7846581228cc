"""What the tables hold."""

import json
from datetime import datetime

import pyarrow.parquet
import pytest

from rapsheet.client.cli.dataset import output, parquet_writer
from rapsheet.domain.table.state import SERVER
from rapsheet.games.duel.v1.duel_pb2 import DuelPrepared, Shadow
from rapsheet.v1.game_pb2 import PROPOSAL_KIND_ABORT
from rapsheet.v1.table_pb2 import Propose, RequestTakeback, SetAutopilot, Void
from tests.audit.logs import played
from tests.dataset.tables import SEED, csv_rows, duel, log_of, parquet_rows, resigned, saved
from tests.support.commands import output_of, rapsheet_process
from tests.support.plugins import with_gavel


@pytest.fixture
def dataset(tmp_path):
    def make(*options, **logs):
        output_of("dataset", saved(tmp_path / "games", **logs), "-o", tmp_path / "out", *options)
        return tmp_path / "out"

    return make


def test_a_game_gives_typed_rows_with_defaults_filled_in(dataset):
    log = resigned(duel(labels={"cup": "spring"}))

    folder = dataset(one=log)

    [game] = parquet_rows(folder, "games")
    assert json.loads(game["options"]).keys() == {"shadow", "recipe", "lair"}
    assert (game["winners"], game["reason"], game["labels"]) == ([1], "resigned", {"cup": "spring"})
    assert game["start_time"] == datetime(2023, 11, 14, 22, 13, 20) < game["finish_time"]
    assert (game["private"], game["rated"], game["scenario"]) == (False, False, None)
    assert [tuple(row.values()) for row in parquet_rows(folder, "seats")] == [
        ("abc1", 0, "ann", None, False, True, False),
        ("abc1", 1, None, "random", True, False, False),
    ]
    events = parquet_rows(folder, "events")
    assert [row["version"] for row in events] == [*range(1, game["event_count"] + 1)]
    assert [(row["type"], row["seat"], row["actor"]) for row in events[-2:]] == [
        ("seat_resigned", 0, "ann"),
        ("game_finished", None, "ann"),
    ]
    assert parquet_rows(folder, "seat_resigned") == [
        {"game_id": "abc1", "version": len(log) - 1, "taken_back": False, "seat": 0}
    ]
    [prepared] = parquet_rows(folder, "duel_duel_prepared")
    assert prepared["shadow"] == Shadow.Name(log[log.first(DuelPrepared)].payload.shadow)
    assert parquet_rows(folder, "duel_potion_drunk") == []
    assert not list(folder.glob("chase_*"))


def test_every_event_is_in_one_table_however_the_rows_are_batched(dataset, monkeypatch):
    monkeypatch.setattr(output, "BATCH_ROWS", 3)
    monkeypatch.setattr(parquet_writer, "BUFFER_BYTES", 2000)
    logs = {"a": played("duel"), "b": played("chase", seed=2), "c": resigned(duel())}

    folder = dataset(**logs)

    tables = {path.stem: pyarrow.parquet.ParquetFile(path) for path in folder.iterdir()}
    assert tables["events"].num_row_groups > 1
    rows = {name: file.read().to_pylist() for name, file in tables.items()}
    events = [(row["type"], row["game_id"], row["version"]) for row in rows.pop("events")]
    del rows["games"], rows["seats"]
    assert len(set(events)) == sum(map(len, logs.values()))
    assert sorted(events) == sorted((n, r["game_id"], r["version"]) for n in rows for r in rows[n])
    kept = [row["card_kind"] for row in rows["chase_news_drawn"] if row["kept"]]
    assert kept and None not in kept  # a finished game's secrets are open


def test_a_takeback_marks_the_moves_that_it_undid(dataset):
    game = duel(allow_takebacks=True, allow_autopilot=True)
    while game.waiting_for != [0]:
        game.move(1, game.legal_moves(1)[0])
    before = game.version
    game.move(0, game.legal_moves(0)[0])
    undone = [*range(before + 1, game.version + 1)]
    game.apply("ann", RequestTakeback())
    game.move(0, game.legal_moves(0)[0])
    game.apply("ann", SetAutopilot(bot="random"))

    folder = dataset("--format", "csv", one=resigned(game))

    marked = [row for row in csv_rows(folder, "events") if row["taken_back"] == "true"]
    assert [int(row["version"]) for row in marked] == undone
    assert [row["taken_back"] for row in csv_rows(folder, marked[0]["type"])][-2:] == [
        "true",
        "false",
    ]
    assert [row["had_stand_in"] for row in csv_rows(folder, "seats")] == ["true", "false"]


def test_an_abort_is_in_the_tables_with_who_made_it(dataset):
    game = duel(by_player=True)
    game.apply("ann", Propose(kind=PROPOSAL_KIND_ABORT))

    folder = dataset(one=log_of(game), two=resigned(duel("abc2")))

    ends = [(row["reason"], row["aborted_by"]) for row in parquet_rows(folder, "games")]
    assert ends == [("aborted", 0), ("resigned", None)]
    assert [row["kind"] for row in parquet_rows(folder, "proposed")] == ["PROPOSAL_KIND_ABORT"]


def test_no_table_gives_away_an_invite_code(dataset):
    folder = dataset("--private", "--format", "CSV", one=resigned(duel(private=True)))

    assert "seed" not in csv_rows(folder, "game_created")[0]
    assert SEED.hex() not in "".join(path.read_text() for path in folder.iterdir())
    assert {path.stat().st_mode & 0o077 for path in [folder, *folder.iterdir()]} == {0}


def test_labels_and_notes_stay_text_in_a_spreadsheet(dataset):
    game = duel(labels={"=1+1": '@SUM(A1),"Zoë"'})
    game.apply(SERVER, Void(note="x;=1+1"))

    folder = dataset("--format", "csv", one=log_of(game))

    [row] = csv_rows(folder, "games")
    assert json.loads(row["labels"]) == {"=1+1": '@SUM(A1),"Zoë"'}
    assert row["description"] == "An operator voided the game: x;'=1+1"


@pytest.mark.slow
def test_a_plug_in_gets_its_tables_and_is_named_where_it_is_missing(tmp_path):
    def run(*arguments, **named):
        return rapsheet_process(*arguments, cwd=tmp_path, **named)

    env = with_gavel(tmp_path / "site")
    run("simulate", "gavel", "--games", 2, "--save", "games", env=env)

    assert run("dataset", "games", "-o", "out", env=env).exit_code == 0
    assert {row["seat"] for row in parquet_rows(tmp_path / "out", "gavel_bid_sealed")} == {0, 1}
    without = run("dataset", "games", "-o", "other")
    assert (without.exit_code, without.stderr.count("gavel")) == (2, 2)
