"""Prints the lists of games and of a campaign's scenarios."""

from contextlib import aclosing, suppress

from rich import box
from rich.table import Table

from rapsheet.client import AsyncClient, Forbidden, GameTypeInfo, Invalid, NotNow, Unauthenticated
from rapsheet.client.cli.console.names import seat_names, versioned_type
from rapsheet.client.cli.console.screen import new_console
from rapsheet.client.locales import text
from rapsheet.support.terminal import printable, worded
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_OPEN, GAME_STATUS_RUNNING

GAMES_TO_LIST = 20
STATUSES = {
    GAME_STATUS_OPEN: text("open"),
    GAME_STATUS_RUNNING: text("running"),
    GAME_STATUS_FINISHED: text("finished"),
}


async def list_games(client: AsyncClient) -> None:
    headings = text("Game"), text("Type"), text("Status"), text("Seats")
    table = Table(*map(worded, headings), box=box.SIMPLE_HEAD, show_edge=False)
    table.columns[0].no_wrap = True
    async with aclosing(client.list_games(page_size=GAMES_TO_LIST)) as games:
        async for game in games:
            status = STATUSES.get(game.status, "?")
            if game.status == GAME_STATUS_OPEN and not game.host:
                status = text("reserved")
            seats = [*seat_names(game).values(), *["-"] * (game.seat_count - len(game.seats))]
            kind = printable(versioned_type(game))
            table.add_row(printable(game.id), kind, worded(status), ", ".join(seats))
            if table.row_count == GAMES_TO_LIST:
                break
    empty = worded(text("This server has no public games yet."))
    new_console().print(table if table.row_count else empty)
    await show_reservations(client)


async def show_reservations(client: AsyncClient, game_id: str = "") -> None:
    """Tells the caller of each seat that is reserved for them, or only of that in one game."""
    with suppress(Unauthenticated, Forbidden):  # the caller has no token, or is an admin
        player_id = (await client.get_player()).player_id
        async for game in client.list_games(player_id=player_id, status=GAME_STATUS_OPEN):
            waits = any(each.reserved and each.player_id == player_id for each in game.seats)
            if waits and game_id in ("", game.id):
                advice = text("Take it with: rapsheet play --join {id}", id=game.id)
                kind = text("a rematch") if game.rematch_of else text("a game")
                line = text(
                    "A seat is reserved for you in {kind} of {game_type}. {advice}",
                    kind=kind,
                    game_type=game.game_type,
                    advice=advice,
                )
                new_console().print(printable(worded(line)), style="bold")
                refusal = text("Turn it down with: rapsheet play --decline {id}", id=game.id)
                new_console().print(printable(worded(refusal)), style="dim")


async def next_scenario(client: AsyncClient, info: GameTypeInfo) -> str:
    """Shows the player's progress, and returns the id of the first scenario that is left."""
    progress = await client.get_campaign_progress(info.game_type)
    if not progress:
        raise Invalid("UNKNOWN_SCENARIO", text("{title} has no campaign.", title=info.title))
    console = new_console()
    done, due, locked = states = [worded(x) for x in (text("done"), text("next"), text("locked"))]
    width = max(map(len, states))
    for each in progress:
        state = done if each.completed else due if each.unlocked else locked
        line = printable(f"  {state:<{width}} {each.scenario.title} ({each.scenario.id})")
        console.print(line, style="bold" if state == due else "dim")
    console.print()
    for each in progress:
        if not each.completed:
            return each.scenario.id
    raise NotNow(
        "CAMPAIGN_OVER", text("You have completed the campaign. Replay with --scenario ID.")
    )
