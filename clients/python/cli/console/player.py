"""The interactive loop of `rapsheet play`: shows updates, and runs typed commands."""

import asyncio
import sys
from datetime import UTC, datetime

from rapsheet.client import AsyncClient, AsyncTable, Game, Refusal, Stale, Update
from rapsheet.client.cli.arguments import match_name
from rapsheet.client.cli.console.agreements import agreements_help, run_agreement
from rapsheet.client.cli.console.keyboard import in_english, read_line
from rapsheet.client.cli.console.menu import matching, show_moves
from rapsheet.client.cli.console.names import seats_called
from rapsheet.client.cli.console.notices import LEVELS, list_seats, notices, own_seat, spell_time
from rapsheet.client.cli.console.screen import RECAP_EVENTS, Screen
from rapsheet.client.locales import text
from rapsheet.domain.phrases import joined
from rapsheet.support.terminal import worded
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN

LOBBY_HELP = text("Type `quit` to step away and keep your seat, or `leave` to give it up.")
REMATCH_HELP = text("Stay until the others have joined, or type `leave` to end the offer.")
HOST_HELP = text(
    "As the host you may also type `bot`, `bot NAME`, `remove` (a bot), `kick NAME` (a player), "
    "`start` or `cancel`."
)
AUTOPILOT_HELP = text(
    "`autopilot` or `autopilot NAME` has a bot play for you, until `autopilot off`."
)
HELP = (
    text("Type a move's number, or a few of its words. Enter makes the only move there is."),
    text("Also: `moves` (list all), `board`, `resign`, `quit` (keep your seat), `help`."),
)


class TerminalPlayer:
    def __init__(self, client: AsyncClient, screen: Screen, game: Game, is_host: bool) -> None:
        self._client = client
        self._screen = screen
        self._game = game  # as last shown
        self._is_host = is_host
        self._arrived_at = game.version
        self._moved_at = 0  # the version that our last move returned
        self._interactive = sys.stdin is not None and sys.stdin.isatty()
        self._to_move = False
        self._confirming = False
        self._quit = False

    @property
    def game(self) -> Game:
        """The game as it was last shown."""
        return self._game

    async def play(self) -> bool:
        """Runs until the game ends or the person quits. Returns whether they keep a seat."""
        async with self._client.play(self._game.id, include_presence=True) as table:
            updates = table.updates()
            next_update = asyncio.ensure_future(anext(updates))
            line = None
            try:
                while not self._quit:
                    # Piped input is all moves, so it is read only on our turn.
                    if self._interactive or self._to_move:
                        line = line or read_line()
                        self._prompt()
                    waits = [next_update, line] if line else [next_update]
                    await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)  # type: ignore[type-var]
                    if next_update.done():
                        self._wipe_prompt()
                        if (update := next_update.result()).game.finished:
                            return self._show_end(update)
                        self._show(update)
                        next_update = asyncio.ensure_future(anext(updates))
                    elif line:
                        typed, line = line.result(), None
                        await self._handle_line(table, typed)
            finally:
                next_update.cancel()
                await asyncio.gather(next_update, return_exceptions=True)
        return not self._game.finished and any(
            each.seat == self._game.your_seat and not (each.resigned or each.forfeited)
            for each in self._game.seats
        )

    def _show(self, update: Update) -> None:
        screen, game = self._screen, update.game
        if game.version < self._moved_at:  # this update is older than our last move
            game = game.without_moves()
        if not update.events:  # news of presence, or a restarted deadline, which the prompt shows
            screen.show_presence(game)
            self._game = game
            return
        if game.version < self._arrived_at:
            self._show_events(update)
            return
        if self._game.status == GAME_STATUS_OPEN:
            screen.show_seats(game)
        self._show_events(update)
        is_new = update.events[0].version <= self._arrived_at or game.status != self._game.status
        still_deciding = self._to_move and is_same_decision(self._game, game)
        self._game, self._to_move = game, bool(game.legal_moves)
        if is_new:
            self._help()
        screen.show_presence(game)
        self._show_notices(update)
        if game.kicked:
            screen.say(text("You were removed from this table."), "bold")
            self._quit = True
        elif game.your_seat is None and game.status != GAME_STATUS_OPEN:
            screen.say(text("You no longer have a seat in this game."), "bold")
            self._quit = True
        if self._to_move and not still_deciding:
            screen.show_board(game)
            show_moves(screen, game, range(len(game.legal_moves)))

    def _show_events(self, update: Update) -> None:
        recent = [
            event for event in update.events if event.version > self._arrived_at - RECAP_EVENTS
        ]
        self._screen.show_events(update.game, recent)

    def _show_notices(self, update: Update) -> None:
        arriving = any(event.version <= self._arrived_at for event in update.events)
        for notice in notices(update, arriving):
            self._screen.say_named(update.game, notice, "bold")

    def _show_end(self, update: Update) -> bool:
        self._show_events(update)
        self._show_notices(update)
        self._screen.show_board(update.game)
        self._screen.show_result(update.game)
        return False

    def _prompt(self) -> None:
        game, prompt = self._game, ""
        if self._confirming:
            prompt = text("Resign for good? Type yes or no")
        elif self._to_move:
            left = self._screen.server_clock.time_left(game, own_seat(game).seat)
            prompt = joined(
                "", [text("Your move"), "" if left is None else f" ({spell_time(left)})"]
            )
        elif game.pause:
            prompt = text("Paused until {time}", time=_local(game.pause.end_time.ToDatetime(UTC)))
        elif own_seat(game).autopilot:
            prompt = text("On autopilot")
        elif game.status == GAME_STATUS_OPEN and game.deadline:
            prompt = text("Waiting for players until {time}", time=_local(game.deadline))
        elif game.status == GAME_STATUS_OPEN:
            prompt = text("Waiting for players")
        elif game.waiting_for and game.your_seat not in game.waiting_for:
            prompt = text("Waiting for {seats}", seats=list_seats(game.waiting_for))
        shown = self._screen.named(game, f"{worded(prompt)}> ", "bold" if self._to_move else "dim")
        self._screen.console.print(shown, end="" if self._interactive else "\n")

    def _wipe_prompt(self) -> None:
        if self._interactive:
            print("\r\x1b[K" if self._screen.console.is_terminal else "\n", end="", flush=True)

    def _help(self) -> None:
        lobby = [
            REMATCH_HELP if self._game.rematch_of else LOBBY_HELP,
            *[HOST_HELP] * self._is_host,
        ]
        game = self._game
        extras = [*agreements_help(game), *[AUTOPILOT_HELP] * game.allow_autopilot]
        for line in lobby if game.status == GAME_STATUS_OPEN else [*HELP, *extras]:
            self._screen.say(line, "dim")

    async def _handle_line(self, table: AsyncTable, line: str | None) -> None:
        try:
            await self._run_command(table, line)
        except Stale:
            self._screen.say(text("The game moved on before that move arrived."))
        except Refusal as refusal:
            self._screen.say_named(self._game, refusal.message)

    async def _run_command(self, table: AsyncTable, line: str | None) -> None:
        client, game = self._client, self._game
        confirming, self._confirming = self._confirming, False
        in_lobby = game.status == GAME_STATUS_OPEN
        match ["quit"] if line is None else in_english(line):
            case ["quit" | "q" | "exit"]:
                self._quit = True
            case ["yes" | "y"] if confirming:
                self._game, self._to_move = await client.resign(game.id), False
                self._quit = not self._game.finished
            case _ if confirming:
                self._screen.say(text("You play on."))
            case ["help" | "?"]:
                self._help()
            case ["leave"] if in_lobby:
                self._game, self._quit = await client.leave_game(game.id), True
            case ["bot", *name] if in_lobby:
                await client.add_bot(game.id, self._bot(name))
            case ["remove", *name] if in_lobby:
                await self._remove_bot(self._bot(name) if name else "")
            case ["kick", *_] if in_lobby:
                await self._kick("".join((line or "").split(maxsplit=1)[1:]))
            case ["start"] if in_lobby:
                await client.start_game(game.id)
            case ["cancel"] if in_lobby:
                await client.cancel_game(game.id)
            case _ if in_lobby:
                self._help()
            case ["resign"]:
                self._confirming = True
            case ["board"]:
                self._screen.show_board(game)
            case ["autopilot", *name]:
                bot = "" if name == ["off"] else self._bot(name)
                self._caught_up(await table.set_autopilot(bot))
            case words if after := await run_agreement(client, table, game, words, line or ""):
                self._caught_up(after)
            case _ if game.pause:
                self._screen.say(text("This game is paused; it goes on once all players resume."))
            case _ if not self._to_move:
                self._screen.say(text("It is not your turn."))
            case ["moves"]:
                show_moves(self._screen, game, range(len(game.legal_moves)), whole=True)
            case _:
                await self._choose(table, line or "")

    def _caught_up(self, game: Game) -> None:
        """Stops reading moves if the last command has ended the decision on the screen."""
        self._to_move = self._to_move and is_same_decision(self._game, game)

    def _bot(self, words: list[str]) -> str:
        bots = self._screen.info.bots
        typed = " ".join(words)
        levels = {worded(level): name for name, level in LEVELS.items()}
        return match_name(levels.get(typed, typed), bots) or default_bot(bots)

    async def _remove_bot(self, kind: str) -> None:
        """Removes the last bot of that kind, or of any."""
        seats = [each.seat for each in self._game.seats if each.bot and kind in ("", each.bot)]
        if seats:
            await self._client.remove_bot(self._game.id, seats[-1])
        else:
            self._screen.say(text("No such bot is seated."))

    async def _kick(self, typed: str) -> None:
        game = self._game
        others = [each for each in game.seats if each.player_id not in ("", game.host)]
        match seats_called(others, typed):
            case [seat]:
                await self._client.kick_player(game.id, seat.player_id)
            case []:
                self._screen.say(text("No such player is seated."))
            case seats:
                self._screen.say(text("Type `kick` and one of these numbers:"))
                for seat in seats:
                    self._screen.say_named(game, f"  #{seat.seat}  Seat {seat.seat}")

    async def _choose(self, table: AsyncTable, line: str) -> None:
        game = self._game
        descriptions = [self._screen.named(game, m.description).plain for m in game.legal_moves]
        match matching(descriptions, line):
            case []:
                self._screen.say(
                    text("No such move. Type 1 to {last}, or `help`.", last=len(descriptions))
                )
            case [index]:
                self._moved_at = (await table.move(game.legal_moves[index])).version
                self._to_move = False
            case indexes:
                show_moves(self._screen, game, indexes)


def is_same_decision(before: Game, after: Game) -> bool:
    """Whether the moves on the screen are still legal, as after a rival's simultaneous bid."""
    rival_decided = len(after.waiting_for) < len(before.waiting_for)
    same_moves = before.proto.legal_moves == after.proto.legal_moves
    return same_moves and (rival_decided or before.proto.view == after.proto.view)


def _local(time: datetime) -> str:
    return time.astimezone().strftime(worded(text("%b %d, %H:%M")))


def default_bot(bots: list[str]) -> str:
    return "greedy" if "greedy" in bots or not bots else bots[0]
