"""Players and watchers who carry on through every fault, and write down what they are told."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random, choice, uniform
from uuid import uuid4

import grpc
from google.protobuf.duration_pb2 import Duration

from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, PROPOSAL_KIND_DRAW, PROPOSAL_KIND_PAUSE
from tests.support.api import refusal_of
from tests.support.observing import chain

WATCHERS = 2
CALL_SECONDS = 10
PATIENCE_SECONDS = 120
STANDSTILL_SECONDS = 120
MOVE_TIMEOUT = Duration(seconds=300)  # which only a wrong clock would let run out
THINK_SECONDS = 0.5
RETRY_SECONDS = 0.15
BOT_SHARE = 0.3
RACE_SHARE = 0.1
PROPOSAL_SHARE = 0.04
PAUSE = Duration(nanos=200_000_000)
OUTCOME_UNKNOWN = {"UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED"}
OVERTAKEN = {"STALE_VERSION", "GAME_OVER", "NOT_PAUSED", "NO_PROPOSAL", "ALREADY_ASKED"}


@dataclass
class Record:
    """What the clients of one game know of it. Events are (version, hash)."""

    game_id: str
    game_type: str
    players: list  # by seat; a bot has the last, if there is one
    answers: list = field(default_factory=list)  # (command id, events), for each acknowledgement
    watchers: list = field(default_factory=list)  # the events that each was sent
    in_window: list = field(default_factory=list)  # the answers between a backup and its restore
    lost: list = field(default_factory=list)  # those of them that were undone
    ended: threading.Event = field(default_factory=threading.Event)  # for good
    result: object = None  # as the verifier finds it
    casual: bool = False
    restored: bool = False


class Table:
    """Plays game after game until `stop` is set, and then resigns."""

    def __init__(self, deployment, seed, stop):
        self.records = []
        self.moves = self.retries = self.races = 0
        self._deployment = deployment
        self._random = Random(seed)
        self._stop = stop
        self._abandoned = threading.Event()

    def run(self, game_types):
        with ThreadPoolExecutor(WATCHERS + 2) as self._threads:
            try:
                for game_type in game_types:
                    self._play(game_type)
                    if self._stop.is_set():
                        return
            except BaseException:
                self._deployment.abandoned.set()
                raise
            finally:
                self._abandoned.set()

    def _play(self, game_type):
        with self._deployment.no_loss:
            record = self._set_up(game_type)
        watchers = [self._threads.submit(self._watch, record) for _ in range(WATCHERS)]
        while not record.ended.is_set():
            self._play_to_the_end(record)
            with self._deployment.no_loss:  # a restore may have undone the ending
                if self._look(record.players[0], record).status == GAME_STATUS_FINISHED:
                    record.ended.set()
        for watcher in watchers:
            watcher.result(PATIENCE_SECONDS)

    def _play_to_the_end(self, record):
        player, first_seen = record.players[0], {}
        while (game := self._look(player, record)).status != GAME_STATUS_FINISHED:
            waited = time.monotonic() - first_seen.setdefault(game.version, time.monotonic())
            assert waited < STANDSTILL_SECONDS, f"game {game.id} stands still at {game.version}"
            if game.HasField("proposal") or game.HasField("pause"):
                self._agree(record, game)
                continue
            seat = game.waiting_for[0]
            if seat == len(record.players):
                time.sleep(min(0.01 + waited / 2, RETRY_SECONDS))
            elif seat != game.your_seat:
                player = record.players[seat]
            elif self._stop.is_set():
                self._write(record, player, "Resign", self._random.randbytes(8).hex())
            elif self._random.random() < PROPOSAL_SHARE:
                self._propose(record, player, game)
            else:
                # The seeded generator is not used, since timing decides how often this waits.
                self._deployment.full_speed.wait(uniform(0, 2 * THINK_SECONDS))
                self._move(record, player, game)

    def _set_up(self, game_type):
        random, nobody = self._random, self._deployment.replicas[0].api
        with_bot = random.random() < BOT_SHARE
        guests = [
            self._call(nobody, "CreatePlayer", display_name="Guest") for _ in range(2 - with_bot)
        ]
        players = [nobody.with_token(guest.token, guest.player_id) for guest in guests]
        terms = {"command_id": "create", "game_type": game_type, "seat_count": 2}
        made = self._call(players[0], "CreateGame", move_timeout=MOVE_TIMEOUT, **terms)
        record = Record(made.game.id, game_type, players, [("create", chain(made.events))])
        self.records.append(record)
        for seat, player in enumerate(players):
            self._write(
                record, player, "JoinGame", f"join-{seat}", client_seed=random.randbytes(32)
            )
        if with_bot:
            self._write(record, players[0], "AddBot", "bot", bot="random")
        return record

    def _move(self, record, player, game):
        def submit(command_id, move, api=None):
            fields = {"expected_version": game.version, "expected_hash": game.head_hash}
            self._write(record, player, "SubmitMove", command_id, api, move=move, **fields)

        random = self._random
        moves = [(random.randbytes(8).hex(), random.choice(game.legal_moves).move) for _ in "ab"]
        if random.random() < RACE_SHARE:
            # Both replicas at once get the same command, or two that want the same version.
            racers = moves if random.random() < 0.5 else moves[:1] * 2
            apis = self._deployment.alive * 2
            for racer in [self._threads.submit(submit, *racers[n], apis[n]) for n in range(2)]:
                racer.result()
            self.races += 1
        else:
            submit(*moves[0])
        self.moves += 1

    def _propose(self, record, player, game):
        kind = self._random.choice([PROPOSAL_KIND_DRAW, PROPOSAL_KIND_PAUSE])
        fields = {"kind": kind, "duration": PAUSE if kind == PROPOSAL_KIND_PAUSE else None}
        if kind in game.can_propose:
            self._write(record, player, "Propose", self._random.randbytes(8).hex(), **fields)

    def _agree(self, record, game):
        """Accepts a pause and declines a draw. In a pause, one player races the server's timer."""
        command_id, proposal = uuid4().hex, game.proposal
        if proposal.waiting_for:
            accept, version = proposal.kind == PROPOSAL_KIND_PAUSE, proposal.request_version
            player, fields = record.players[proposal.waiting_for[0]], {"request_version": version}
            self._write(record, player, "AnswerProposal", command_id, accept=accept, **fields)
        elif 0 in game.pause.waiting_for:
            self._write(record, record.players[0], "Resume", command_id)
        else:
            time.sleep(RETRY_SECONDS)

    def _write(self, record, player, name, command_id, api=None, **fields):
        fields |= {"game_id": record.game_id, "command_id": command_id}
        try:
            answer = self._call(player, name, api, **fields)
            if self._deployment.answers_to_lose.acquire(blocking=False):
                self._deployment.answers_lost += 1
                answer = self._call(player, name, **fields)
        except grpc.RpcError as error:
            if refusal_of(error).reason not in OVERTAKEN and not self._reports_loss(error):
                raise
        else:
            record.answers.append((command_id, chain(answer.events)))

    def _look(self, player, record):
        return self._call(player, "GetGame", game_id=record.game_id).game

    def _call(self, player, name, api=None, **fields):
        """Sends the same request, to any replica, until its outcome is known."""
        give_up = time.monotonic() + PATIENCE_SECONDS
        while True:
            caller = player.through(api or self._any_replica())
            try:
                return getattr(caller, name)(timeout=CALL_SECONDS, **fields)
            except grpc.RpcError as error:
                if not self._may_retry(error) or time.monotonic() > give_up:
                    raise
            api, self.retries = None, self.retries + 1
            time.sleep(RETRY_SECONDS)

    def _watch(self, record):
        seen = []
        record.watchers.append(seen)
        while not self._abandoned.is_set():
            version, head = seen[-1] if seen else (0, b"")
            place = {"game_id": record.game_id, "after_version": version, "after_hash": head}
            ended = record.ended.is_set()
            api = choice(record.players).through(self._any_replica())
            try:
                for message in api.WatchGame(timeout=CALL_SECONDS, include_presence=True, **place):
                    seen += chain(message.events)
                if ended:
                    return
            except grpc.RpcError as error:
                if self._reports_loss(error):
                    seen.clear()
                elif not self._may_retry(error):
                    raise
            time.sleep(RETRY_SECONDS)

    def _any_replica(self):
        # Not from the seeded generator, whose sequence must not depend on how threads interleave.
        return choice(self._deployment.alive)

    def _may_retry(self, error):
        refusal = refusal_of(error)
        unknown = refusal.code in OUTCOME_UNKNOWN and refusal.reason != "UNREADABLE_GAME"
        return unknown or refusal.reason in self._deployment.RETRIED_REASONS

    def _reports_loss(self, error):
        return self._deployment.MAY_UNDO_WRITES and refusal_of(error).reason == "HISTORY_DIVERGED"
