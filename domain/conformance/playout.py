"""Plays one seeded game through the real table, with timeouts and resignations mixed in.

A game with an odd seed also gets the clocks, stand-ins and takebacks of `interruptions.py`.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from google.protobuf.message import Message

from rapsheet.domain.catalog import GameType
from rapsheet.domain.conformance import moves
from rapsheet.domain.conformance.estimates import check_estimate
from rapsheet.domain.conformance.interruptions import (
    OUTAGE_MILLIS,
    interruptions,
    resumption,
    with_features,
)
from rapsheet.domain.conformance.leaks import check_default_move, check_leaks
from rapsheet.domain.conformance.replay import ReplayChecker
from rapsheet.domain.conformance.simultaneous import RoundChecker
from rapsheet.domain.conformance.violation import Violation, format_message
from rapsheet.domain.rules import Bot, Position, Sight
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.domain.table.time.timeouts import timeout_command
from rapsheet.v1.game_pb2 import ON_EXPIRY_FORFEIT
from rapsheet.v1.table_pb2 import Resign

MOVE_TIMEOUT_MILLIS = 60_000
TIMEOUT_RATE = 0.03
FORFEIT_RATE = 0.002  # lower, since a forfeit takes a seat out of the game
LONGEST_THOUGHT_MILLIS = 3000
PROBE_RATE = 0.03
RESIGN_RATES = (0.1, 0.02, 0.005)
EARLIER_MOVES_TO_TRY = 12
LEAK_CHECKS = 5  # the most checks in one game for each sequence of event types with secrets


class Playout:
    """One game under test. `counts` collects the figures of the `Report`."""

    def __init__(self, seed: int, counts: Counter[str]) -> None:
        self._random = Random(seed)
        # Two games in three are played out, so that the late game is checked too.
        self._resign_rate = self._random.choice(RESIGN_RATES) if seed % 3 == 2 else 0
        self._interrupted = seed % 2 == 1
        self._rounds = RoundChecker()
        self._counts = counts
        self.game_id = ""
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
        if self._interrupted:
            terms = with_features(terms, game_type.rules, self._random)
        for commit in simulate(game_type, terms, bots, self._random):
            replay = self._replay = self._replay or ReplayChecker(commit.before)
            replay.follow(commit)
            self._rounds.follow(commit)
            if (table := commit.after).state is not None:
                break
        self.game_id = table.id
        while not table.finished:
            if len(self._played) >= max_moves:
                raise Violation("ending", f"the game has not ended after {max_moves:,} moves")
            if table.seating.pause:
                commit = decide(table, *resumption(table, self._random))
            else:
                moves.check_offers(table)
                overdue = table.deadline is not None and table.deadline <= table.time
                commit = self._time_out(table) if overdue else self._step(table, bots, replay)
            replay.follow(commit)
            self._rounds.follow(commit)
            table = commit.after
        replay.check_ending()
        if table.turns:
            replay.check_verdict()
        self._counts.update(games=1, moves=len(self._played), events=table.version)

    def _step(self, table: TableState, bots: Sequence[Bot], replay: ReplayChecker) -> Commit:
        """Checks the position of one deciding seat, and decides the next command."""
        seats = moves.movers(table)
        seat = self._random.choice(seats) if len(seats) > 1 else seats[0]
        position = table.position(seat)
        kinds = frozenset(map(type, position.moves))
        if kinds not in self._probed or self._random.random() < PROBE_RATE:
            self._probed.add(kinds)
            self._probe(table, seat, replay)
        commit = self._interrupt(table) or self._move(table, position, bots[seat])
        if self._has_new_secrets(commit):
            check_leaks(table, seat, replay.readers)
            check_default_move(table, seat)
        return commit

    def _interrupt(self, table: TableState) -> Commit | None:
        """Now and then, a command that is not a move."""
        random, seats = self._random, table.seating.seats
        players = [each.player_id for each in seats if each and not (each.bot or each.resigned)]
        if players and random.random() < self._resign_rate:
            self._counts.update(resignations=1)
            return decide(table, random.choice(players), Resign(), table.time)
        forfeits = table.clock and table.clock.on_expiry == ON_EXPIRY_FORFEIT
        if table.deadline and random.random() < (FORFEIT_RATE if forfeits else TIMEOUT_RATE):
            return self._time_out(table)
        now = table.time + OUTAGE_MILLIS
        if self._interrupted and now < (table.deadline or now + 1):
            for actor, command in interruptions(table, random):
                return decide(table, actor, command, now)
        return None

    def _time_out(self, table: TableState) -> Commit:
        self._counts.update(timeouts=1)
        return decide(table, SERVER, timeout_command(table), table.deadline or 0)

    def _move(self, table: TableState, position: Position, bot: Bot) -> Commit:
        move, now = bot(position, self._random), table.time
        self._played.append(move)
        if self._interrupted:
            now += self._random.randrange(LONGEST_THOUGHT_MILLIS)
        commit = moves.play(table, position.seat, move, min(now, (table.deadline or now) - 1))
        self._rounds.check_move(commit, position.seat, move)
        return commit

    def _has_new_secrets(self, commit: Commit) -> bool:
        """Whether the commit is among the first few of its kind that have secrets."""
        if not any(entry.record.hidden for entry in commit.entries):
            return False
        kind = tuple(type(entry.payload) for entry in commit.entries)
        self._with_secrets[kind] += 1
        return self._with_secrets[kind] <= LEAK_CHECKS

    def _probe(self, table: TableState, seat: int, replay: ReplayChecker) -> None:
        """Runs the costly checks: at each new kind of position, and at a sample of the rest."""
        random = self._random
        for branch in moves.branches(table, seat):
            replay.check_pieces(branch)
            if not branch.finished:
                moves.check_offers(branch)
            self._counts.update(accepted=1)
        move = random.choice(table.position(seat).moves)
        if len({moves.play(table, seat, move).after.head_hash for _ in range(2)}) > 1:
            raise Violation(
                "purity", f"{format_message(move)} had two different outcomes in one position"
            )
        earlier = random.sample(self._played, min(len(self._played), EARLIER_MOVES_TO_TRY))
        own = replay.readers[Sight(seat)]
        self._counts.update(refused=moves.check_refusals(table, seat, own, earlier, random))
        check_leaks(table, seat, replay.readers)
        moves.check_choosers(table, seat, random)
        check_estimate(table)
        check_default_move(table, seat)
