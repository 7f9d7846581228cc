"""Makes datasets, and reads them as an analyst would."""

import csv
from random import Random

import duckdb

from rapsheet.domain.audit.export import Header
from rapsheet.domain.table.lobby.create import Terms, arrange
from rapsheet.domain.table.local import START_TIME, LocalTable
from rapsheet.support.plugins import installed_games
from rapsheet.v1.table_pb2 import Arrange, Label, SeatHolder
from tests.audit.logs import Log

SEED = bytes(range(32))


def duel(game_id="abc1", labels=None, by_player=False, **terms):
    """A running Duel between the player `ann` and a bot."""
    command = Arrange(
        seats=[SeatHolder(player_id="ann"), SeatHolder(bot="random")],
        labels=[Label(key=key, value=value) for key, value in sorted((labels or {}).items())],
        start=True,
        by_player=by_player,
    )
    game_type = installed_games().newest("duel")
    created = arrange(game_type, game_id, Terms(**terms), command, SEED, START_TIME)
    return LocalTable(created.after, created.entries, Random(0))


def log_of(game):
    return Log(Header(game.table.id, game.table.rules.name), game.entries)


def resigned(game):
    game.resign(0)
    return log_of(game)


def saved(folder, **logs):
    folder.mkdir(exist_ok=True)
    for name, log in logs.items():
        (folder / f"{name}.jsonl").write_text(log if isinstance(log, str) else log.text())
    return folder


def query(sql):
    """The rows, as dicts."""
    with duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False}) as database:
        found = database.sql(sql)
        return [dict(zip(found.columns, row, strict=True)) for row in found.fetchall()]


def parquet_rows(folder, table):
    return query(f"FROM '{folder / table}.parquet'")


def csv_rows(folder, table):
    with (folder / f"{table}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def game_ids(folder):
    return [row["game_id"] for row in csv_rows(folder, "games")]
