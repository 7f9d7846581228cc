"""One run of the monitor: the checkpoint, each new entry, the ratings, and the list of games."""

import asyncio
import random
import time
from collections.abc import Callable, Collection, Iterable
from contextlib import aclosing
from pathlib import Path
from typing import NoReturn

from rapsheet.client.aio import AsyncClient
from rapsheet.client.monitor.checkpoints import (
    find_break,
    find_other_origin,
    leads_to,
    read_checkpoint,
)
from rapsheet.client.monitor.findings import LedgerFinding, MonitorReport
from rapsheet.client.monitor.games import (
    GameCheck,
    check_again,
    check_games,
    find_change,
    is_finished,
)
from rapsheet.client.monitor.ratings import ListedRatings, as_json
from rapsheet.client.monitor.state import EnteredGame, MonitorState, load_state, save_state
from rapsheet.domain.ledger.leaves import read_leaf
from rapsheet.domain.ledger.notes import SignedCheckpoint, TrustedKey, verifier_key
from rapsheet.domain.ledger.ratings import are_same_changes, is_well_formed
from rapsheet.domain.refusal import Refusal
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED
from rapsheet.v1.ledger_service_pb2 import LedgerEntry
from rapsheet.v1.rating_pb2 import RatedResult

PAGE_SIZE = 1000
SAVE_SECONDS = 2
ENTERING_SECONDS = 10  # how long to wait for finished games to enter the ledger, while none does
PAUSE_SECONDS = 0.5
SAMPLED_GAMES = 100  # how many games from earlier runs are checked again


class CannotGoOn(Exception):
    """After this finding, nothing more can be checked."""


class MonitorRun:
    """One run. The saved state stops before a finding, so it is reported until gone or accepted."""

    def __init__(
        self,
        client: AsyncClient,
        path: Path,
        trusted: Collection[TrustedKey] = (),
        accept: bool = False,
        progress: Callable[[int, int], None] = lambda done, size: None,
    ) -> None:
        self._client = client
        self._path = path
        self._trusted = trusted
        self._accept = accept
        self._progress = progress
        self._state = load_state(path) or MonitorState()
        self._ratings = ListedRatings()
        self._held = False  # True once an entry has a finding: stop saving the state
        self._save_at = 0.0
        self._found: set[str] = set()
        self.report = MonitorReport(previous_size=self._state.frontier.size)
        if not self._state.checkpoint and path.exists():
            self.report.notes.append(f"{path} is empty, so this is a first run.")

    async def run(self) -> None:
        try:
            await self._check_all()
        except CannotGoOn:
            pass
        except Refusal as refusal:
            if refusal.reason not in ("LEDGER_DAMAGED", "LEDGER_HALTED"):
                raise
            self._note([LedgerFinding("bad_entries", refusal.message)])
        finally:
            self.report.ratings_checked = self._ratings.checked
            self._save()

    async def _check_all(self) -> None:
        await self._next_checkpoint()  # first, so that a broken ledger is reported at once
        if self._state.ratings_outdated:
            self.report.notes.append("The ratings' fold has changed, so all is checked again.")
            self._state.start_again()
        earlier = list(self._state.games)
        # Read the ratings first, so that the next checkpoint covers them.
        info = await self._client.get_server_info()
        await self._ratings.read(self._client, [*info.game_types, *info.disabled_game_types])
        await self._check_who_is_left_out()
        finished = await self._list_finished()
        self._note(self._ratings.compare(self._state.ratings, self._state.frontier.size))
        await self._catch_up(await self._with_former_games(finished or set()))
        self._note(self._ratings.omissions(self._state.ratings))
        for size in self._ratings.waiting_sizes:
            what = (
                f"the ratings rest on {size:,} entries, and the checkpoint on {self.report.size:,}"
            )
            self._note([LedgerFinding("rating_differs", what, {"size": size})])
        await self._check_earlier(earlier, finished)
        for game_id, game in list(self._state.former_games.items()):
            change = find_change(game_id, game, self._state.games.get(game_id))
            if not (change and self._note([change])):
                del self._state.former_games[game_id]

    async def _check_who_is_left_out(self) -> None:
        """Notes what only the server's word supports: its bans, and its clock."""
        now = (await self._client.get_server_info()).time.ToMilliseconds()
        self._note(self._ratings.too_early(now))
        if (days := (now / 1000 - time.time()) / 86_400) >= 1:
            note = f"The server's clock is {days:.0f} d ahead, so players leave its lists early."
            self.report.notes.append(note)
        if count := len(self._ratings.withheld):
            self.report.notes.append(f"Ratings that the server withholds for a ban: {count:,}.")

    async def _with_former_games(self, listed: set[str]) -> set[str]:
        """Adds former games that exist but are not listed yet, as happens after a restore."""
        unlisted = self._state.former_games.keys() - self._state.games.keys() - listed
        return listed | {each for each in unlisted if await is_finished(self._client, each)}

    async def _check_earlier(self, games: list[str], listed: set[str] | None) -> None:
        """Checks again the games that the server no longer lists, and a sample of the others."""
        state = self._state
        doubted = state.doubted.union(random.sample(games, min(len(games), SAMPLED_GAMES)))
        for game_id in filter(state.games.__contains__, games):
            if game_id in doubted or (listed is not None and game_id not in listed):
                finding = await check_again(self._client, game_id, state.games[game_id])
                state.doubted.discard(game_id)
                if finding and self._note([finding]):
                    state.doubted.add(game_id)

    async def _catch_up(self, finished: set[str]) -> None:
        """Checks new entries until these games are in the ledger, or none comes for a while."""
        fewest, give_up = len(finished) + 1, 0.0
        while True:
            await self._check_entries(await self._next_checkpoint())
            missing = finished - self._state.games.keys()
            if not missing and max(self._ratings.waiting_sizes, default=0) <= self.report.size:
                return
            if len(missing) < fewest:
                fewest, give_up = len(missing), time.monotonic() + ENTERING_SECONDS
            if time.monotonic() > give_up:
                break
            await asyncio.sleep(PAUSE_SECONDS)
        what = "it has finished, but is not in the ledger"
        self._note(LedgerFinding("game_not_entered", what, {}, each) for each in sorted(missing))

    async def _next_checkpoint(self) -> SignedCheckpoint:
        served, state = await self._client.get_checkpoint(), self._state
        if isinstance(read := read_checkpoint(served, self._trusted), LedgerFinding):
            self._stop_at(read)
        new, signers = read
        self.report.origin, self.report.size = new.origin, new.size
        if served.halted:
            what = "the server has stopped signing: it has lost entries that it had signed"
            self._stop_at(LedgerFinding("halted", what, {"checkpoint": new.note}))
        other_origin, key = find_other_origin(new, signers), signers[0].public_key
        if state.checkpoint and not state.checkpoint.is_signed_by(key):
            note = f"The signing key has changed to {verifier_key(new.origin, key)}."
            self.report.notes.append(note)
        if state.checkpoint and (broken := await find_break(self._client, state.checkpoint, new)):
            if not self._accept:
                self._stop_at(broken)
            self.report.notes.append(f"Accepted: {broken.what}. All is checked again.")
            state.start_again()
            self.report.previous_size = 0
            if other_origin:  # the new origin is the same finding, and is counted below
                state.accepted.add(other_origin.key)
            else:
                self.report.accepted += 1
        if other_origin and self._note([other_origin]):
            raise CannotGoOn
        if state.checkpoint != new:
            state.checkpoint, state.verifier_key = new, verifier_key(new.origin, key)
            self._save()
        return new

    def _stop_at(self, finding: LedgerFinding) -> NoReturn:
        self.report.findings.append(finding)
        raise CannotGoOn

    async def _check_entries(self, checkpoint: SignedCheckpoint) -> None:
        while (start := self._state.frontier.size) < checkpoint.size:
            page = await self._read_page(start, checkpoint)
            leaves = [_read_leaf(index, each) for index, each in enumerate(page, start)]
            games = [entry for entry, _ in leaves if entry.game_id]
            async with aclosing(check_games(self._client, games)) as checks:
                for served, (entry, findings) in zip(page, leaves, strict=True):
                    check = await anext(checks) if entry.game_id else None
                    await self._check_entry(served, entry, findings, check)
                    self._progress(self._state.frontier.size, checkpoint.size)
                    if time.monotonic() > self._save_at:
                        self._save()

    async def _read_page(self, start: int, checkpoint: SignedCheckpoint) -> list[LedgerEntry]:
        """The next entries, once they are proved to be the checkpoint's."""
        count, page = min(PAGE_SIZE, checkpoint.size - start), list[LedgerEntry]()
        frontier = self._state.frontier.copy()
        async with aclosing(self._client.list_entries(start, page_size=count)) as entries:
            while len(page) < count and (entry := await anext(entries, None)) is not None:
                page.append(entry)
                frontier.append(entry.entry)
        if not (page and await leads_to(self._client, frontier.size, frontier.root, checkpoint)):
            what = f"the entries from {start:,} on are not those that the checkpoint covers"
            self._stop_at(LedgerFinding("bad_entries", what, {"checkpoint": checkpoint.note}))
        return page

    async def _check_entry(
        self,
        served: LedgerEntry,
        entry: LedgerEntry,
        findings: list[LedgerFinding],
        check: GameCheck | None,
    ) -> None:
        """The state changes only at the end, so that an interruption leaves it whole."""
        state, index, result = self._state, self._state.frontier.size, None
        if earlier := state.games.get(entry.game_id):
            what = f"it has ended twice, as entries {earlier.entry_index} and {index}"
            findings = [
                LedgerFinding("ended_twice", what, {"entry": entry.entry.hex()}, entry.game_id)
            ]
        elif check:
            findings, result = await self._check_result(entry, served, check)
        if self._note(findings) and not self._held:
            self._save()
            self._held = True
        state.frontier.append(served.entry)
        if entry.game_id:
            state.games[entry.game_id] = EnteredGame(index, entry.version, entry.head_hash)
        if result:
            state.ratings.add(result, index)
        self.report.private_entries += entry.private
        self.report.rated_games += result is not None
        self._note(self._ratings.compare(state.ratings, index + 1))

    async def _check_result(
        self, entry: LedgerEntry, served: LedgerEntry, check: GameCheck
    ) -> tuple[list[LedgerFinding], RatedResult | None]:
        finding, result, rules_checked = check
        claimed = served.rated_result if served.HasField("rated_result") else None
        if finding:  # use the server's result for this game, so later ratings can be checked
            return [finding], claimed if claimed and is_well_formed(claimed) else None
        self.report.games_verified += 1
        self.report.rules_unchecked += not rules_checked
        if result is None and claimed is None:
            return [], None
        expected = self._state.ratings.changes(result) if result else []
        game = await self._client.get_rating_changes(entry.game_id)
        if result == claimed and are_same_changes(game.changes if game else [], expected):
            return [], result
        evidence = {"served": game and as_json(game), "computed": list(map(as_json, expected))}
        what = "its changes of rating do not follow from its log and the ledger"
        return [LedgerFinding("rating_differs", what, evidence, entry.game_id)], result

    async def _list_finished(self) -> set[str] | None:
        """The public games that the server lists as finished. None if it has no list to give."""
        games = self._client.list_games(status=GAME_STATUS_FINISHED, page_size=PAGE_SIZE)
        try:
            return {game.id async for game in games if not game.private}
        except Refusal as refusal:
            if not refusal.reason.startswith("PROJECTION_"):
                raise
            self.report.notes.append(f"Missing games were not looked for: {refusal.message}")
            return None

    def _note(self, findings: Iterable[LedgerFinding]) -> bool:
        """Records the findings. Returns whether any is new and not accepted."""
        count = len(self.report.findings)
        for finding in findings:
            if finding.key in self._found:
                continue
            self._found.add(finding.key)
            if self._accept and finding.key not in self._state.accepted:
                self._state.accepted.add(finding.key)
                self.report.notes.append(f"Accepted: {finding.headline}.")
            if finding.key in self._state.accepted:
                self.report.accepted += 1
            else:
                self.report.findings.append(finding)
        return len(self.report.findings) > count

    def _save(self) -> None:
        began = time.monotonic()
        if self._state.checkpoint and not self._held:
            save_state(self._state, self._path)
        self._save_at = time.monotonic() + max(SAVE_SECONDS, 20 * (time.monotonic() - began))


def _read_leaf(index: int, served: LedgerEntry) -> tuple[LedgerEntry, list[LedgerFinding]]:
    """An entry as its hashed bytes have it; or an empty one, and why they do not parse."""
    try:
        return read_leaf(index, served.entry), []
    except ValueError as error:
        evidence = {"entry": served.entry.hex()}
        return LedgerEntry(), [LedgerFinding("bad_entries", f"entry {index}: {error}", evidence)]
