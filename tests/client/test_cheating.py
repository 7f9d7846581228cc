"""The SDK against a server that lies."""

import pytest

from rapsheet.client import Cheating
from rapsheet.domain.audit.witness import imported_type
from rapsheet.domain.chain import event_hash
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.table_pb2 import GameCreated, PlayerJoined
from tests.client.games import against_a_bot, play_out


def on(method, tamper):
    return lambda name, response: name == method and tamper(response)


def rewriting(change):
    """Changes events, and forges every hash to match: what only a check of content can catch."""
    head = b""

    def tamper(response):
        nonlocal head
        for event in response.events:
            envelope = Envelope.FromString(event.public_bytes)
            payload = imported_type(envelope.payload.type_url).FromString(envelope.payload.value)
            if change(envelope, payload):
                envelope.payload.value = event.payload.value = payload.SerializeToString()
                event.public_bytes = envelope.SerializeToString()
            digests = [part.digest for part in event.hidden_parts]
            head = event.hash = event_hash(response.game.id, head, event.public_bytes, digests)
        response.game.head_hash = head

    return tamper


def other_dice(envelope, payload):
    if hasattr(payload, "rolled"):
        payload.rolled[0] = payload.rolled[0] % 6 + 1
        return True
    return False


def other_dice_and_draw(envelope, payload):
    if changed := other_dice(envelope, payload):
        envelope.draw.outcomes[0] = payload.rolled[0] - 1
    return changed


def other_nonce(envelope, payload):
    if drew := envelope.HasField("draw"):
        envelope.draw.nonce = bytes(32)
    return drew


def other_client_seed(envelope, payload):
    if joined := isinstance(payload, PlayerJoined):
        payload.client_seed = bytes(32)
    return joined


def other_commitment(envelope, payload):
    if created := isinstance(payload, GameCreated):
        payload.nonce_commitment = bytes(32)
    return created


def skip_an_event(response):
    del response.events[1]


def change_bytes(response):
    response.events[1].public_bytes += b"\x40\x01"


def change_payload_only(response):
    response.events[1].payload.value = PlayerJoined(seat=1).SerializeToString()


def end_early(response):
    response.game.status = 3


@pytest.mark.parametrize(
    ("make_tamper", "says"),
    [
        (lambda: skip_an_event, "out of order"),
        (lambda: change_bytes, "hash does not follow"),
        (lambda: change_payload_only, "payload is not what its bytes say"),
        (lambda: end_early, "not where its events lead"),
        (lambda: rewriting(other_dice), "dice are not those of its draw"),
        (lambda: rewriting(other_dice_and_draw), "does not follow from its nonce"),
        (lambda: rewriting(other_nonce), "not the one committed to"),
        (lambda: rewriting(other_client_seed), "without your seed"),
        (lambda: rewriting(other_commitment), "changed after your seed was sent"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_playing_and_watching_raise_at_a_lie(guest, relay, make_tamper, says):
    client = guest(address=relay.address)
    game = against_a_bot(client)

    relay.meddle = on("Play", make_tamper())
    with pytest.raises(Cheating, match=says):
        play_out(client, game.id)
    relay.meddle = on("WatchGame", make_tamper())
    with pytest.raises(Cheating, match=says):
        next(client.watch_game(game.id, after_version=game.version))


def test_a_lie_in_the_middle_of_a_game_stops_it_there(guest, relay):
    client = guest(address=relay.address)
    game = against_a_bot(client)
    late = rewriting(lambda e, payload: e.version > 60 and other_dice_and_draw(e, payload))
    relay.meddle = on("Play", late)

    with pytest.raises(Cheating) as caught:
        play_out(client, game.id)

    assert caught.value.version > 60


def test_the_seed_is_sent_only_after_the_first_event_is_known(guest, relay):
    game = guest("Host").create_game("duel", 2)
    client = guest(address=relay.address)

    client.join_game(game.id)

    assert [name for name, _ in relay.requests[-2:]] == ["ListEvents", "JoinGame"]


def test_the_checks_can_be_switched_off(guest, relay):
    client = guest(address=relay.address, verify=False)
    game = against_a_bot(client)
    relay.meddle = on("WatchGame", change_bytes)

    assert next(client.watch_game(game.id)).game.id == game.id
