"""The calls about a player's identity."""

from google.protobuf.timestamp_pb2 import Timestamp

from rapsheet.domain.refusal import Forbidden, Invalid
from rapsheet.service.api.admin_log import acting_on_player
from rapsheet.service.api.call import Call
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.validation import no_such_player
from rapsheet.service.backend import Backend
from rapsheet.service.locales import text
from rapsheet.service.players.tokens import mint
from rapsheet.v1 import player_service_pb2 as pb


@rpc("CreatePlayer")
async def create_player(
    backend: Backend, call: Call, request: pb.CreatePlayerRequest
) -> pb.CreatePlayerResponse:
    settings = backend.settings
    if not settings.guests:
        raise Forbidden("GUESTS_DISABLED", text("This server has no guests; use its own sign-in."))
    name = backend.display_names.checked(request.display_name)
    call.limits.guests.spend(call.address)
    backend.monitor.require_room()
    player_id = backend.randomness.new_id()
    token, expires = mint(
        backend.keyring.token_keys, player_id, settings.token_lifetime, clock=backend.clock
    )
    await backend.store.profiles.create_guest(player_id, name, expires)
    return pb.CreatePlayerResponse(
        player_id=player_id, token=token, expire_time=Timestamp(seconds=expires)
    )


@rpc("GetPlayer")
async def get_player(
    backend: Backend, call: Call, request: pb.GetPlayerRequest
) -> pb.GetPlayerResponse:
    player_id = call.require_player()
    name = await backend.store.profiles.name_of(player_id)
    return pb.GetPlayerResponse(player_id=player_id, display_name=name or "")


@rpc("RefreshToken")
async def refresh_token(
    backend: Backend, call: Call, request: pb.RefreshTokenRequest
) -> pb.RefreshTokenResponse:
    player_id = call.require_player()
    if not call.identity.guest:
        raise Forbidden(
            "NOT_A_GUEST", text("Only guest tokens are renewed here; ask your own sign-in.")
        )
    token, expires = mint(
        backend.keyring.token_keys, player_id, backend.settings.token_lifetime, clock=backend.clock
    )
    # The old token may outlast the new one, and release 0.1 did not record it.
    await backend.store.guest_expiry.extend(player_id, max(expires, int(call.identity.expires)))
    return pb.RefreshTokenResponse(token=token, expire_time=Timestamp(seconds=expires))


@rpc("DeletePlayer")
async def delete_player(
    backend: Backend, call: Call, request: pb.DeletePlayerRequest
) -> pb.DeletePlayerResponse:
    with acting_on_player(call, "DeletePlayer", request.player_id) as player_id:
        await backend.deleted_players.delete(player_id)
    return pb.DeletePlayerResponse()


@rpc("UpdatePlayer")
async def update_player(
    backend: Backend, call: Call, request: pb.UpdatePlayerRequest
) -> pb.UpdatePlayerResponse:
    profiles = backend.store.profiles
    with acting_on_player(call, "UpdatePlayer", request.player_id) as player_id:
        name = backend.display_names.checked(request.display_name)
        if (profile := await profiles.read(player_id)) is None:
            raise no_such_player()
        if profile.history.names and not call.identity.admin:
            raise Forbidden(
                "NOT_A_GUEST", text("Your name comes from your sign-in; change it there.")
            )
        if profile._replace(name=name).display_name != name:
            message = text("Names are public; leave the e-mail address out of display_name.")
            raise Invalid("MALFORMED", message, field="display_name")
        if not await profiles.rename(player_id, name):
            raise no_such_player()
    return pb.UpdatePlayerResponse(player_id=player_id, display_name=name)
