"""Prints the lists of games and of a campaign's scenarios."""

from contextlib import aclosing, suppress

from rich import box
from rich.table import Table

from rapsheet.client import AsyncClient, Forbidden, GameTypeInfo, Invalid, NotNow, Unauthenticated
from rapsheet.client.cli.console.names import seat_names
from rapsheet.client.cli.console.screen import new_console
from rapsheet.terminal import printable
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GameStatus

GAMES_TO_LIST = 20


async def list_games(client: AsyncClient) -> None:
    table = Table("Game", "Type", "Status", "Seats", box=box.SIMPLE_HEAD, show_edge=False)
    table.columns[0].no_wrap = True
    async with aclosing(client.list_games(page_size=GAMES_TO_LIST)) as games:
        async for game in games:
            status = GameStatus.Name(game.status).removeprefix("GAME_STATUS_").lower()
            if game.status == GAME_STATUS_OPEN and not game.host:
                status = "reserved"
            seats = [*seat_names(game).values(), *["-"] * (game.seat_count - len(game.seats))]
            table.add_row(printable(game.id), printable(game.game_type), status, ", ".join(seats))
            if table.row_count == GAMES_TO_LIST:
                break
    new_console().print(table if table.row_count else "This server has no public games yet.")
    await show_reservations(client)


async def show_reservations(client: AsyncClient, game_id: str = "") -> None:
    """Tells the caller of each seat that is reserved for them, or only of that in one game."""
    with suppress(Unauthenticated, Forbidden):  # the caller has no token, or is an admin
        player_id = (await client.get_player()).player_id
        async for game in client.list_games(player_id=player_id, status=GAME_STATUS_OPEN):
            waits = any(each.reserved and each.player_id == player_id for each in game.seats)
            if waits and game_id in ("", game.id):
                advice = f"Take it with: rapsheet play --join {game.id}"
                kind = "rematch" if game.rematch_of else "game"
                line = f"A seat is reserved for you in a {kind} of {game.game_type}. {advice}"
                new_console().print(printable(line), style="bold")


async def next_scenario(client: AsyncClient, info: GameTypeInfo) -> str:
    """Shows the player's progress, and returns the id of the first scenario that is left."""
    progress = await client.get_campaign_progress(info.game_type)
    if not progress:
        raise Invalid("UNKNOWN_SCENARIO", f"{info.title} has no campaign.")
    console = new_console()
    for each in progress:
        state = "done" if each.completed else "next" if each.unlocked else "locked"
        line = printable(f"  {state:<7}{each.scenario.title} ({each.scenario.id})")
        console.print(line, style="bold" if state == "next" else "dim")
    console.print()
    for each in progress:
        if not each.completed:
            return each.scenario.id
    raise NotNow("CAMPAIGN_OVER", "You have completed the campaign. Replay with --scenario ID.")
