"""`rapsheet admin`: arranges games and does support work, with an admin token."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from typer import Argument, Option

from rapsheet.client import AsyncClient, NotFound
from rapsheet.client.cli import terms
from rapsheet.client.cli.admin import accounts, moderation, outputs
from rapsheet.client.cli.admin.arguments import (
    PlayerArgument,
    read_labels,
    read_player,
    read_seat,
    read_status,
    read_subject,
)
from rapsheet.client.cli.admin.command import Output, Outputs, admin_command, listing
from rapsheet.client.cli.arguments import MAX_TIMEOUT, duration_option, read_options
from rapsheet.client.cli.saving import kept_note, save
from rapsheet.support.terminal import fail

MAX_NUMBER = 2**32 - 1
PAGE_SIZE = 100

GameArgument = Annotated[str, Argument(help="A game's id or link.")]
LabelOption = Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="May be repeated.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Arrange games, and do support work.")
    on_players = find_player, rename_player, export_player, delete_player
    for work in (
        arrange,
        games,
        game,
        void,
        replace_seat,
        forfeit,
        kick,
        feed,
        rows,
        *on_players,
        *moderation.COMMANDS,
        *accounts.COMMANDS,
    ):
        group.command()(admin_command(work))
    app.add_typer(group, name="admin")


async def arrange(
    client: AsyncClient,
    game_type: Annotated[str, Argument(help="The game, such as chase or duel.")],
    seats: Annotated[list[str], Argument(help="In order: subject:SUB, player:ID or bot:NAME.")],
    label: LabelOption = None,
    start: Annotated[bool, Option("--start", help="Seat everyone, and start at once.")] = False,
    join_timeout: Annotated[
        float | None, duration_option("The time for all to join, such as 10m.", 0, MAX_TIMEOUT)
    ] = None,
    move_timeout: Annotated[
        float | None, duration_option("The time for each decision, such as 2m.", 0, MAX_TIMEOUT)
    ] = None,
    per_turn: terms.PerTurnOption = None,
    bank: terms.BankOption = None,
    increment: terms.IncrementOption = None,
    on_expiry: terms.OnExpiryOption = "",
    allow_autopilot: terms.AutopilotOption = False,
    allow_takebacks: terms.TakebacksOption = False,
    allow_agreements: Annotated[
        bool, Option("--allow-agreements", help="Let players draw, abort, pause and give time.")
    ] = False,
    rated: terms.RatedOption = False,
    private: Annotated[bool, Option("--private", help="Show it only to its players.")] = False,
    options: Annotated[str | None, Option(metavar="JSON", help="The game's options.")] = None,
    content: Annotated[str, Option(metavar="NAME", help="A board or mix.")] = "",
    scenario: Annotated[str, Option(metavar="ID", help="A campaign scenario.")] = "",
    command_id: Annotated[
        str, Option(metavar="ID", help="Repeating the command with it gives the same game.")
    ] = "",
) -> Outputs:
    """Create a game with every seat reserved."""
    holders, labels = list(map(read_seat, seats)), read_labels(label)
    info = await client.describe_game_type(game_type)
    arranged = await client.arrange_game(
        info.game_type,
        holders,
        labels=labels,
        start=start,
        join_timeout=join_timeout,
        move_timeout=move_timeout,
        clock=terms.read_clock(per_turn, bank, increment, on_expiry),
        allow_autopilot=allow_autopilot,
        allow_takebacks=allow_takebacks,
        allow_agreements=allow_agreements,
        rated=rated,
        private=private,
        options=None if options is None else read_options(type(info.options), options),
        content=content,
        scenario=scenario,
        command_id=command_id,
    )
    yield outputs.game_output(arranged)


async def games(
    client: AsyncClient,
    label: LabelOption = None,
    player: Annotated[str | None, Option(help="A player's id, or subject:SUB.")] = None,
    game_type: Annotated[str, Option(help="Such as chase or duel.")] = "",
    rules_version: Annotated[
        int | None, Option(min=1, max=MAX_NUMBER, help="Only games on this version of the rules.")
    ] = None,
    status: Annotated[str, Option(help="open, running or finished.")] = "",
    limit: Annotated[int, Option(min=0, help="The most to list; 0 for all.")] = 20,
) -> Outputs:
    """List games, newest first, private ones too."""
    found = client.list_games(
        labels=read_labels(label),
        status=read_status(status),
        player_id="" if player is None else await read_player(client, player),
        game_type=game_type,
        rules_version=rules_version or 0,
        page_size=PAGE_SIZE,
    )
    async for output in listing(found, outputs.summary_output, limit, "No game matches."):
        yield output


async def game(
    client: AsyncClient,
    game_id: GameArgument,
    as_seat: Annotated[
        int | None, Option(min=0, max=MAX_NUMBER, help="With this seat's secrets. It is logged.")
    ] = None,
    at: Annotated[
        int | None, Option(min=1, max=MAX_NUMBER, metavar="VERSION", help="As it was then.")
    ] = None,
) -> Outputs:
    """Show a game as a spectator sees it, or as one of its players does."""
    shown = await client.get_game(game_id, as_seat=as_seat, at_version=at)
    yield outputs.game_output(shown, with_view=True)


async def rows(
    client: AsyncClient,
    projection: Annotated[str, Argument(help="The name of a plug-in's read model.")],
    prefix: Annotated[str, Option(help="Only the keys that begin with this.")] = "",
    limit: Annotated[int, Option(min=0, help="The most to list; 0 for all.")] = 100,
) -> Outputs:
    """List the rows of a plug-in's read model, in order of key."""
    found = client.list_rows(projection, prefix=prefix, page_size=PAGE_SIZE)
    async for output in listing(found, outputs.row_output, limit, "No row matches."):
        yield output


async def void(
    client: AsyncClient,
    game_id: GameArgument,
    note: Annotated[str, Option(help="Why. All who see the game see it, for good.")] = "",
) -> Outputs:
    """End a game with no winner."""
    yield outputs.game_output(await client.void_game(game_id, note))


async def replace_seat(
    client: AsyncClient,
    game_id: GameArgument,
    seat: Annotated[int, Argument(min=0, max=MAX_NUMBER, help="Counted from 0.")],
    holder: Annotated[str, Argument(help="subject:SUB, player:ID or bot:NAME.")],
) -> Outputs:
    """Give a seat of a running game to another player or a bot. The game becomes casual."""
    if bot := read_seat(holder).get("bot"):
        replaced = await client.replace_seat(game_id, seat, bot=bot)
    else:
        player_id = await read_player(client, holder)
        replaced = await client.replace_seat(game_id, seat, player_id=player_id)
    yield outputs.game_output(replaced)


async def forfeit(
    client: AsyncClient,
    game_id: GameArgument,
    seat: Annotated[int, Argument(min=0, max=MAX_NUMBER, help="Counted from 0.")],
    note: Annotated[str, Option(help="Why. All who see the game see it, for good.")] = "",
) -> Outputs:
    """Take a seat out of a running game. It loses, as if it had resigned."""
    yield outputs.game_output(await client.forfeit_seat(game_id, seat, note))


async def kick(client: AsyncClient, game_id: GameArgument, player: PlayerArgument) -> Outputs:
    """Remove a player from a table before the start. They cannot join it again."""
    yield outputs.game_output(await client.kick_player(game_id, await read_player(client, player)))


async def feed(
    client: AsyncClient,
    cursor: Annotated[str, Option(help="Go on after this cursor.")] = "",
    from_now: Annotated[bool, Option("--from-now", help="Begin with the next commit.")] = False,
    summaries_only: Annotated[bool, Option("--summaries-only", help="Leave out events.")] = False,
) -> Outputs:
    """Follow the commits of every game, from the first one, until Ctrl-C."""
    pages = client.watch_feed(cursor.strip(), from_now=from_now, summaries_only=summaries_only)
    async for page in pages:
        yield outputs.page_output(page)


async def find_player(
    client: AsyncClient,
    subject: Annotated[str, Argument(help="The `sub` in the tokens of your sign-in.")],
) -> Outputs:
    """Show the id and name of one of your users."""
    yield outputs.player_output(await client.find_player(read_subject(subject)))


async def rename_player(
    client: AsyncClient, player: PlayerArgument, name: Annotated[str, Argument(help="The new one.")]
) -> Outputs:
    """Change a player's display name. It holds until `release-name`."""
    player_id = await read_player(client, player)
    yield outputs.player_output(await client.update_player(name, player_id=player_id))


async def export_player(
    client: AsyncClient,
    player: PlayerArgument,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A file (.gz compresses). Default: standard output."),
    ] = None,
) -> Outputs:
    """Download everything that is held about a player, as JSON Lines."""
    player_id = await read_player(client, player)
    with Console(stderr=True).status("Exporting the player's games"):
        text = await client.export_player(player_id)
    if output is None or output == Path("-"):
        for line in text.splitlines():
            yield Output(json.loads(line), [line])
        return
    path = output / f"player-{player_id}.jsonl" if output.is_dir() else output
    try:
        kept = save(text, path, private=True)
    except OSError as error:
        fail(f"Cannot write to {path}: {error.strerror}.")
    yield Output(
        {"player_id": player_id, "file": str(path)}, [f"Wrote {path}. {kept_note(kept)}".strip()]
    )


async def delete_player(
    client: AsyncClient,
    player: PlayerArgument,
    yes: Annotated[bool, Option("--yes", help="Confirm it: it cannot be undone.")] = False,
) -> Outputs:
    """Erase a player's name and subject, and take them out of their unfinished games."""
    player_id = await read_player(client, player)
    # DeletePlayer accepts any id, so that it can be retried. Check first that this one is no typo.
    if not (await client.get_player_stats(player_id)).display_name:
        what = f"There is no player {player_id}: the id is wrong, or they are deleted already."
        raise NotFound("PLAYER_NOT_FOUND", what)
    if not yes:
        fail(f"This erases the player {player_id} for good. Add --yes to go ahead.")
    await client.delete_player(player_id)
    yield Output({"player_id": player_id, "deleted": True}, [f"Deleted the player {player_id}."])
