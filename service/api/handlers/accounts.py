"""The calls by which a player keeps their account: codes, signing out, and linking a sign-in."""

from google.protobuf.timestamp_pb2 import Timestamp

from rapsheet.domain.refusal import Forbidden
from rapsheet.service.api.access import acting_on_player
from rapsheet.service.api.call import Call
from rapsheet.service.api.validation import missing, no_such_player
from rapsheet.service.backend import Backend
from rapsheet.service.locales import text
from rapsheet.v1 import player_service_pb2 as pb


async def create_transfer_code(
    call: Call, request: pb.CreateTransferCodeRequest
) -> pb.CreateTransferCodeResponse:
    backend = call.backend
    with acting_on_player(call, "CreateTransferCode", request.player_id) as player_id:
        until = backend.authenticator.limit_of(call.identity)
        if not (made := await backend.codes.create_transfer(player_id, call.identity, until)):
            raise no_such_player()
        code, expires = made
        await backend.guests.extend(player_id, expires // 1000)
    return pb.CreateTransferCodeResponse(code=code, expire_time=Timestamp(seconds=expires // 1000))


async def create_recovery_code(
    call: Call, request: pb.CreateRecoveryCodeRequest
) -> pb.CreateRecoveryCodeResponse:
    call.require_player()
    if call.backend.authenticator.limit_of(call.identity):
        message = text("You need no recovery code; your sign-in brings you back.")
        raise Forbidden("NOT_A_GUEST", message)
    if not (code := await call.backend.codes.create_recovery(call.identity)):
        raise no_such_player()
    return pb.CreateRecoveryCodeResponse(code=code)


async def redeem_code(call: Call, request: pb.RedeemCodeRequest) -> pb.RedeemCodeResponse:
    if not request.code.strip():
        raise missing("code")
    backend = call.backend
    caller = backend.keyring.pseudonym(b"tries", call.quota_key).hex()
    player_id, profile, until = await backend.codes.redeem(request.code, caller, request.preview)
    response = pb.RedeemCodeResponse(player_id=player_id, display_name=profile.display_name)
    if not request.preview:
        issued = profile.standing.signed_out_at
        response.token, expires = await _new_token(backend, player_id, issued, until)
        response.expire_time.seconds, response.renewable = expires, not until
    return response


async def sign_out_everywhere(
    call: Call, request: pb.SignOutEverywhereRequest
) -> pb.SignOutEverywhereResponse:
    backend, caller = call.backend, call.identity
    with acting_on_player(call, "SignOutEverywhere", request.player_id) as player_id:
        if not (cut_off := await backend.sign_outs.sign_out(player_id, caller, request.command_id)):
            raise no_such_player()
    if caller.admin:
        return pb.SignOutEverywhereResponse()
    until = backend.authenticator.limit_of(caller)
    token, expires = await _new_token(backend, player_id, cut_off, until)
    return pb.SignOutEverywhereResponse(
        token=token, expire_time=Timestamp(seconds=expires), renewable=not until
    )


async def link_identity(call: Call, request: pb.LinkIdentityRequest) -> pb.LinkIdentityResponse:
    backend, player_id = call.backend, call.require_player()
    if not request.issuer_token.strip():
        raise missing("issuer_token")
    claims = await backend.authenticator.issuer_claims(request.issuer_token)
    await backend.authenticator.confirm_uncached(call.identity)
    await backend.outside_players.link(player_id, claims)
    name = await backend.profiles.name_of(player_id)
    return pb.LinkIdentityResponse(player_id=player_id, display_name=name or "")


async def _new_token(backend: Backend, player_id: str, issued: int, until: int) -> tuple[str, int]:
    token, expires = backend.authenticator.guest_token(player_id, issued, until)
    await backend.guests.extend(player_id, expires)
    return token, expires
