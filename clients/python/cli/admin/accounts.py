"""The support work that gives a player their account back."""

from collections.abc import AsyncIterator

from rapsheet.client import AsyncClient
from rapsheet.client.cli.admin.arguments import PlayerArgument, read_player
from rapsheet.client.cli.admin.command import Output


async def transfer_code(client: AsyncClient, player: PlayerArgument) -> AsyncIterator[Output]:
    """Make a code that opens a player's account once, within ten minutes. It is logged."""
    player_id = await read_player(client, player)
    made = await client.create_transfer_code(player_id)
    expires = made.expire_time.ToJsonString()
    yield Output(
        {"player_id": player_id, "code": made.code, "expire_time": expires},
        [made.code, f"Whoever enters it by {expires} has the account. Be sure who is asking."],
    )


async def sign_out(client: AsyncClient, player: PlayerArgument) -> AsyncIterator[Output]:
    """End all of a player's tokens and codes. A guest then needs a transfer-code from you."""
    player_id = await read_player(client, player)
    await client.sign_out_everywhere(player_id)
    yield Output(
        {"player_id": player_id, "signed_out": True}, [f"Signed out the player {player_id}."]
    )


COMMANDS = transfer_code, sign_out
