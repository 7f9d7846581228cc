"""The commands of `rapsheet admin` that find players, ban them and release their names."""

from typing import Annotated

from typer import Argument, Option

from rapsheet.client import AsyncClient
from rapsheet.client.cli.admin.arguments import (
    PlayerArgument,
    is_subject,
    read_player,
    read_subject,
)
from rapsheet.client.cli.admin.command import Output, Outputs, listing
from rapsheet.client.cli.admin.outputs import profile_output
from rapsheet.client.cli.arguments import duration_option

LONGEST_BAN = 3653 * 86_400


async def search_players(
    client: AsyncClient,
    query: Annotated[list[str], Argument(help="The start of any word of a name, or an id.")],
    limit: Annotated[int, Option(min=0, help="The most to list; 0 for all.")] = 20,
) -> Outputs:
    """Find players by name, and show their bans."""
    found = client.search_players(" ".join(query))
    async for output in listing(found, profile_output, limit, "No player matches."):
        yield output


async def ban(
    client: AsyncClient,
    player: PlayerArgument,
    reason: Annotated[str, Option(help="Why. The player is told, and nobody else.")],
    duration: Annotated[
        float | None, duration_option("Such as 7d. Without it, until `unban`.", 1, LONGEST_BAN)
    ] = None,
) -> Outputs:
    """Stop a player from playing. They lose their running games, and leave the lists."""
    yield profile_output(
        await client.ban_player(await read_player(client, player), reason, duration)
    )


async def unban(client: AsyncClient, player: PlayerArgument) -> Outputs:
    """Lift a ban, even that of a subject whose player has been deleted."""
    if is_subject(player):
        profile = await client.unban_player(subject=read_subject(player))
    else:
        profile = await client.unban_player(await read_player(client, player))
    if profile.player_id:
        yield profile_output(profile)
    else:
        yield Output(
            {"subject": read_subject(player)}, ["Lifted the ban. The subject has no player."]
        )


async def release_name(client: AsyncClient, player: PlayerArgument) -> Outputs:
    """Let a player, or their sign-in, change a name that `rename-player` has set."""
    yield profile_output(await client.release_name(await read_player(client, player)))


COMMANDS = search_players, ban, unban, release_name
