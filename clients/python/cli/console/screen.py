"""Shows one game: its events in words, its board, and its seats by name."""

import re
from collections.abc import Iterable
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from rapsheet.client import Event, Game, GameTypeInfo, ServerClock
from rapsheet.client.cli.console.names import seat_names, seat_note
from rapsheet.client.cli.console.notices import clocks_line
from rapsheet.client.locales import text
from rapsheet.domain.phrases import joined
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.rules import Position, Setup
from rapsheet.support.plugins import installed_games
from rapsheet.support.terminal import printable, worded
from rapsheet.v1 import table_pb2

RECAP_EVENTS = 12  # events shown to someone who arrives in the middle of a game
SEAT = re.compile(r"\b[Ss]eat (\d{1,3})\b")
COLOURS = ("red", "blue", "green", "yellow", "magenta", "cyan")
# Events that are not shown, since seats can change hands before the start. `show_seats` says who is
# there now.
SEATING = (
    table_pb2.GameCreated,
    table_pb2.PlayerJoined,
    table_pb2.PlayerLeft,
    table_pb2.BotAdded,
    table_pb2.BotRemoved,
    table_pb2.PlayerKicked,
    table_pb2.SeatDeclined,
    table_pb2.OfferWithdrawn,
)
ARRANGING = (table_pb2.SeatsReserved, table_pb2.LabelsAttached)


def new_console() -> Console:
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def setup_of(game: Game, info: GameTypeInfo) -> Setup:
    return Setup(game.seat_count, info.options, info.content, game.scenario)


class Screen:
    def __init__(self, info: GameTypeInfo, server_clock: ServerClock | None = None) -> None:
        self.info = info
        self.server_clock = server_clock or ServerClock()
        self.console = new_console()
        self._away: set[str] = set()  # the players who were last said to be away

    def say(self, line: str = "", style: str = "") -> None:
        self.console.print(Text(printable(worded(line)), style))

    def named(self, game: Game, sentence: str, style: str = "") -> Text:
        """Returns the sentence with each "Seat 0" as that seat's name in its colour."""
        names, named = seat_names(game), Text(style=style)
        for index, part in enumerate(SEAT.split(printable(worded(sentence)))):
            if index % 2:
                seat = int(part)
                named.append(names.get(seat, f"Seat {seat}"), COLOURS[seat % len(COLOURS)])
            else:
                named.append(part)
        return named

    def say_named(self, game: Game, sentence: str, style: str = "") -> None:
        """Prints a sentence with the seats' names, word-wrapped on a terminal."""
        named = self.named(game, sentence, style)
        self.console.print(named, soft_wrap=not self.console.is_terminal)

    def show_events(self, game: Game, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(payload := event.payload, table_pb2.PlayerRemoved):
                removed = [each.player_id for each in game.seats if each.removed]
                if payload.HasField("seat") and payload.player_id not in removed:
                    # It happened before the start, and someone else may have that seat now.
                    continue
            if not isinstance(payload, (*SEATING, *ARRANGING, table_pb2.GameFinished)):
                self.say_named(game, event.description)

    def show_seats(self, game: Game) -> None:
        names = []
        for each in game.seats:
            note = text(" (you)") if each.seat == game.your_seat else ""
            if absent := seat_note(game, each):
                note = joined("", [" (", absent, ")"])
            names.append(joined("", [f"Seat {each.seat}", note]))
        seats = joined(", ", names) or text("nobody")
        if free := game.seat_count - len(names):
            line = text("At the table: {seats}; {free} free.", seats=seats, free=free)
        else:
            line = text("At the table: {seats}.", seats=seats)
        self.say_named(game, line)

    def show_presence(self, game: Game) -> None:
        """Says who has gone or come back since the last call. Those still expected are left out."""
        seats = {each.player_id: each.seat for each in game.seats if not each.reserved}
        away = {player for player, seat in seats.items() if seat in game.away_seats}
        for player, seat in seats.items():
            if player in away - self._away:
                self.say_named(game, text("Seat {seat} is away.", seat=seat), "dim")
            elif player in self._away - away:
                self.say_named(game, text("Seat {seat} is connected.", seat=seat), "dim")
        self._away = away

    def show_board(self, game: Game) -> None:
        if game.view is None:
            return
        drawing = str(game.view)
        with suppress(Unreadable):  # a game that is not installed here is shown as its fields
            rules = installed_games().pinned(game.game_type, self.info.rules_version).rules
            setup, moves = setup_of(game, self.info), [each.move for each in game.legal_moves]
            if moves and game.your_seat is not None:
                drawing = rules.draw_choices(Position(setup, game.your_seat, game.view, moves))
            else:
                drawing = rules.draw(setup, game.view)
        lines = [self.named(game, line) for line in worded(drawing).rstrip().split("\n")]
        self.console.print(Text("\n").join([Text(), *lines, Text()]))
        if self.console.is_terminal and (width := max(map(len, lines))) > self.console.width:
            self.say(
                text("The board needs {width} columns: widen this window.", width=width), "dim"
            )
        if not game.finished and (clocks := clocks_line(game, self.server_clock)):
            self.say_named(game, clocks)

    def show_result(self, game: Game) -> None:
        self.say_named(game, game.result.description, "bold")
        if game.scenario and game.view is not None:
            met = game.result.objective_met
            self.say(
                text("The objective is met.") if met else text("The objective is not met."), "bold"
            )
