"""Plays one seeded game through the real table, with timeouts and resignations mixed in."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from google.protobuf.message import Message

from rapsheet.domain.catalog import GameType
from rapsheet.domain.conformance import moves
from rapsheet.domain.conformance.leaks import check_leaks
from rapsheet.domain.conformance.replay import ReplayChecker
from rapsheet.domain.conformance.violation import Violation, format_message
from rapsheet.domain.rules import Bot, Position, Sight
from rapsheet.domain.table.create import Terms
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.simulate import simulate
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.v1.table_pb2 import Resign, TimeOut

MOVE_TIMEOUT_MILLIS = 60_000
TIMEOUT_RATE = 0.03
PROBE_RATE = 0.03
RESIGN_RATES = (0.1, 0.02, 0.005)
EARLIER_MOVES_TO_TRY = 12
LEAK_CHECKS = 5  # in a game, for each sequence of event types that has secrets


class Playout:
    """One game under test. `counts` collects the figures of the `Report`."""

    def __init__(self, seed: int, counts: Counter[str]) -> None:
        self._random = Random(seed)
        # Two games in three are played out, so that the late game is checked too.
        self._resign_rate = self._random.choice(RESIGN_RATES) if seed % 3 == 2 else 0
        self._counts = counts
        self._replay: ReplayChecker | None = None
        self._played: list[Message] = []
        self._probed: set[frozenset[type[Message]]] = set()
        self._with_secrets: Counter[tuple[type[Message], ...]] = Counter()

    @property
    def entries(self) -> Sequence[Entry]:
        """The events so far."""
        return self._replay.entries if self._replay else ()

    def run(self, game_type: GameType, terms: Terms, bots: Sequence[Bot], max_moves: int) -> None:
        terms = terms._replace(move_timeout_millis=MOVE_TIMEOUT_MILLIS)
        for commit in simulate(game_type, terms, bots, self._random):
            replay = self._replay = self._replay or ReplayChecker(commit.before)
            replay.follow(commit)
            if (table := commit.after).state is not None:
                break
        while not table.finished:
            if len(self._played) >= max_moves:
                raise Violation("ending", f"the game has not ended after {max_moves:,} moves")
            moves.check_offers(table)
            position = table.position()
            kinds = frozenset(map(type, position.moves))
            if kinds not in self._probed or self._random.random() < PROBE_RATE:
                self._probed.add(kinds)
                self._probe(table, replay)
            commit = self._next(table, position, bots[position.seat])
            if self._has_new_secrets(commit):
                check_leaks(table, replay.readers)
            replay.follow(commit)
            table = commit.after
        replay.check_ending()
        self._counts.update(games=1, moves=len(self._played), events=table.version)

    def _next(self, table: TableState, position: Position, bot: Bot) -> Commit:
        seats = table.seating.seats
        players = [each.player_id for each in seats if each and not (each.bot or each.resigned)]
        if players and self._random.random() < self._resign_rate:
            self._counts.update(resignations=1)
            return decide(table, self._random.choice(players), Resign(), table.time)
        if table.deadline and self._random.random() < TIMEOUT_RATE:
            self._counts.update(timeouts=1)
            return decide(table, SERVER, TimeOut(), table.deadline)
        self._played.append(bot(position, self._random))
        return moves.play(table, self._played[-1])

    def _has_new_secrets(self, commit: Commit) -> bool:
        """Whether the commit is among the first few of its kind that have secrets."""
        if not any(entry.record.hidden for entry in commit.entries):
            return False
        kind = tuple(type(entry.payload) for entry in commit.entries)
        self._with_secrets[kind] += 1
        return self._with_secrets[kind] <= LEAK_CHECKS

    def _probe(self, table: TableState, replay: ReplayChecker) -> None:
        """Runs the costly checks: at each new kind of position, and at a sample of the rest."""
        random = self._random
        for branch in moves.branches(table):
            replay.check_pieces(branch)
            if not branch.finished:
                moves.check_offers(branch)
            self._counts.update(accepted=1)
        move = random.choice(table.position().moves)
        if moves.play(table, move).after.head_hash != moves.play(table, move).after.head_hash:
            raise Violation(
                "purity", f"{format_message(move)} had two different outcomes in one position"
            )
        earlier = random.sample(self._played, min(len(self._played), EARLIER_MOVES_TO_TRY))
        own = replay.readers[Sight(table.waiting_for)]
        self._counts.update(refused=moves.check_refusals(table, own, earlier, random))
        check_leaks(table, replay.readers)
        moves.check_choosers(table, random)
