"""Shows what a game did to its players' ratings."""

from contextlib import suppress

from rapsheet.client import AsyncClient, NotNow
from rapsheet.client.cli.console.screen import Screen
from rapsheet.client.locales import text
from rapsheet.domain.phrases import joined


async def show_rating_changes(client: AsyncClient, screen: Screen, game_id: str) -> None:
    with suppress(NotNow):  # the others play on, or the ledger is behind
        rated, game = await client.get_rating_changes(game_id), await client.get_game(game_id)
        if rated is None:
            screen.say(text("This game does not count for the ratings."))
            return
        for change in rated.changes:
            before, after = change.before.ordinal, change.after.ordinal
            note = text(", provisional") if change.after.provisional else ""
            rating = joined("", [f"{after:.2f} ({after - before:+.2f})", note])
            screen.say_named(
                game, text("Seat {seat} is now rated {rating}.", seat=change.seat, rating=rating)
            )
