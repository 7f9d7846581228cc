"""Shows what a game did to its players' ratings."""

from contextlib import suppress

from rapsheet.client import AsyncClient, NotNow
from rapsheet.client.cli.console.screen import Screen


async def show_rating_changes(client: AsyncClient, screen: Screen, game_id: str) -> None:
    with suppress(NotNow):  # the others play on, or the ledger is behind
        rated, game = await client.get_rating_changes(game_id), await client.get_game(game_id)
        if rated is None:
            screen.say("This game does not count for the ratings.")
            return
        for change in rated.changes:
            before, after = change.before.ordinal, change.after.ordinal
            note = ", provisional" if change.after.provisional else ""
            rating = f"{after:.2f} ({after - before:+.2f}){note}"
            screen.say_named(game, f"Seat {change.seat} is now rated {rating}.")
