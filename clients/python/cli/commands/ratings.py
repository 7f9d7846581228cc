"""`rapsheet ratings`: the list of a game type's ratings, or one player's history."""

import json
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated, TypeVar

import typer
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from rapsheet.client import AsyncClient
from rapsheet.client.cli import session
from rapsheet.client.cli.console.names import player_name
from rapsheet.client.cli.options import LanguageOption
from rapsheet.client.locales import plural, text
from rapsheet.client.wire.connection import DEFAULT_SERVER
from rapsheet.domain.phrases import joined
from rapsheet.support.terminal import fail, printable, worded
from rapsheet.v1.rating_pb2 import RatedGame, Rating

Item = TypeVar("Item", bound=Message)

NOBODY = text(
    "Nobody is listed yet: that takes 10 rated games against 5 opponents. See --provisional."
)


def register(app: typer.Typer) -> None:
    app.command()(ratings)


def ratings(
    game_type: Annotated[str, typer.Argument(help="The game, such as chase or duel.")],
    player: Annotated[
        str, typer.Option(metavar="ID", help="Show this player's rated games; `me` is you.")
    ] = "",
    provisional: Annotated[
        bool, typer.Option("--provisional", help="List the provisional ratings instead.")
    ] = False,
    limit: Annotated[int, typer.Option(min=1, help="The most lines to show.")] = 50,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    name: session.NameOption = session.DEFAULT_NAME,
    server: session.ServerOption = DEFAULT_SERVER,
    tls: session.TlsOption = False,
    token: session.TokenOption = "",
    language: LanguageOption = "",
) -> None:
    """Show the ratings, best first, or what each game did to one player's."""
    if player and provisional:
        fail(text("Give --player or --provisional, not both."))

    async def work(client: AsyncClient) -> None:
        if player:
            player_id = player.strip().lower()
            if player_id == "me":
                if not client.token:
                    fail(
                        text("{name} has not played here. Give your --name, or --token.", name=name)
                    )
                player_id = (await client.get_player()).player_id
            games = await _first(client.get_rating_history(game_type, player_id=player_id), limit)
            lines = [_json(game) if as_json else _game_line(game, player_id) for game in games]
        else:
            found = await _first(client.get_ratings(game_type, provisional=provisional), limit)
            lines = [_json(rating) if as_json else _rating_line(rating) for rating in found]
        empty = text("No rated game yet.") if player or provisional else NOBODY
        for line in lines or [empty] * (not as_json):
            typer.echo(printable(worded(line)))

    session.run(session.Login(server, tls, name, token), work, create_guest=False)


async def _first(items: AsyncGenerator[Item, None], count: int) -> list[Item]:
    found: list[Item] = []
    async with aclosing(items):
        while len(found) < count and (item := await anext(items, None)) is not None:
            found.append(item)
    return found


def _json(message: Message) -> str:
    return json.dumps(
        MessageToDict(
            message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
        )
    )


def _rating_line(rating: Rating) -> str:
    games = plural("{games} games", "{games} games", rating.games, games=f"{rating.games:>5}")
    figures = f"{rating.rank or '-':>4}  {rating.ordinal:6.2f}"
    name = player_name(rating.display_name) or text("(deleted)")
    return joined("  ", [figures, games, rating.player_id, name])


def _game_line(game: RatedGame, player_id: str) -> str:
    own = next(change for change in game.changes if change.after.player_id == player_id)
    best = min(change.place for change in game.changes)
    shared = all(change.place == best for change in game.changes)
    won, drew, lost = map(worded, (text("won"), text("drew"), text("lost")))
    outcome = won if own.place == 1 and not shared else drew if own.place == best else lost
    outcome = outcome.ljust(max(map(len, (won, drew, lost))))
    before, after = own.before.ordinal, own.after.ordinal
    time = f"{game.finish_time.ToDatetime():%Y-%m-%d %H:%M} UTC"
    return f"{time}  {game.game_id}  {outcome}  {after:6.2f}  {after - before:+.2f}"
