"""The knock-out: its entrants, matches, results and messages. All of it is in SQLite."""

import secrets
import sqlite3
from typing import Any

from rapsheet.client import AsyncClient

JOIN_SECONDS, MOVE_SECONDS = 600, 120
SCHEMA = """
CREATE TABLE IF NOT EXISTS cup (id);
CREATE TABLE IF NOT EXISTS entrants (name UNIQUE);
CREATE TABLE IF NOT EXISTS matches (match PRIMARY KEY, game_id);
CREATE TABLE IF NOT EXISTS results (match PRIMARY KEY, game_id, winner, reason);
CREATE TABLE IF NOT EXISTS messages (number INTEGER PRIMARY KEY, name, kind, game_id);
CREATE TABLE IF NOT EXISTS webhooks (id PRIMARY KEY);
"""


class Cup:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.executescript(SCHEMA)
        with database:
            if not self._column("SELECT id FROM cup"):
                database.execute("INSERT INTO cup VALUES (?)", [secrets.token_hex(8)])
        (self.id,) = self._column("SELECT id FROM cup")

    def enter(self, name: str) -> bool:
        """Enters a player if there is room. Returns whether they are in the cup."""
        with self._database:
            if len(self._entrants()) < 4:
                self._database.execute("INSERT OR IGNORE INTO entrants VALUES (?)", [name])
        return name in self._entrants()

    async def arrange_due_matches(self, admin: AsyncClient) -> None:
        """Arranges each match whose players are known. It is safe to repeat after a crash."""
        for match, names in self._pairings().items():
            if match in self._column("SELECT match FROM matches"):
                continue
            game = await admin.arrange_game(
                "duel",
                [{"subject": name} for name in names],
                labels={"cup": self.id, "match": match},
                join_timeout=JOIN_SECONDS,
                move_timeout=MOVE_SECONDS,
                command_id=f"{self.id}-{match}",  # so that a repeat gets the same game
            )
            with self._database:
                self._database.execute("INSERT INTO matches VALUES (?, ?)", [match, game.id])
                self._tell(names, "join", game.id)

    def handle_webhook(self, webhook_id: str, kind: str, game: dict[str, Any]) -> None:
        """Stores the id and its effect in one transaction, so that a repeat does nothing."""
        if game.get("labels", {}).get("cup") != self.id:
            return
        with self._database:
            new = self._database.execute("INSERT OR IGNORE INTO webhooks VALUES (?)", [webhook_id])
            if new.rowcount and kind == "game.turn":
                names = self._pairings()[game["labels"]["match"]]
                self._tell([names[seat] for seat in game["waitingFor"]], "move", game["id"])
            elif new.rowcount and kind == "game.finished":
                self._record_result(game)

    def messages(self, name: str, after: int) -> list[dict[str, Any]]:
        query = "SELECT number, kind, game_id FROM messages WHERE name = ? AND number > ?"
        return list(map(dict, self._database.execute(f"{query} ORDER BY number", [name, after])))

    def results(self) -> list[dict[str, Any]]:
        return list(map(dict, self._database.execute("SELECT * FROM results ORDER BY rowid")))

    def _record_result(self, game: dict[str, Any]) -> None:
        """Without a winner, a player who came beats one who did not; else seat 0 goes through."""
        match, result = game["labels"]["match"], game["result"]
        came = [number for number, seat in enumerate(game["seats"]) if not seat.get("reserved")]
        seat = [*result.get("winners", []), *came, 0][0]
        names = self._pairings()[match]
        # If Redis loses writes, a game can end twice. The first result stands: we have acted on it.
        row = [match, game["id"], names[seat], result["reason"]]
        if self._database.execute(
            "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?)", row
        ).rowcount:
            self._tell([names[1 - seat]], "out", game["id"])
            self._tell([names[seat]], "champion" if match == "final" else "through", game["id"])

    def _pairings(self) -> dict[str, list[str]]:
        """The players of each match that has both, in seat order."""
        if len(entrants := self._entrants()) < 4:
            return {}
        pairings = {"semi-final-1": entrants[:2], "semi-final-2": entrants[2:]}
        winners = self._column("SELECT winner FROM results WHERE match != 'final' ORDER BY match")
        return pairings | {"final": winners} if len(winners) == 2 else pairings

    def _tell(self, names: list[str], kind: str, game_id: str) -> None:
        """Leaves a message in each one's inbox. A real site would send an e-mail or a push."""
        insert = "INSERT INTO messages (name, kind, game_id) VALUES (?, ?, ?)"
        self._database.executemany(insert, [(name, kind, game_id) for name in names])

    def _entrants(self) -> list[str]:
        return self._column("SELECT name FROM entrants ORDER BY rowid")

    def _column(self, query: str) -> list[str]:
        return [row[0] for row in self._database.execute(query)]
