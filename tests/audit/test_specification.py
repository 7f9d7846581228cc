"""The specification page is true of the code."""

import re
from itertools import islice
from pathlib import Path
from random import Random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from google.protobuf.descriptor import FieldDescriptor as F
from google.protobuf.json_format import MessageToDict

from rapsheet.domain.audit.export import json_line, readable_form
from rapsheet.domain.audit.seal import key_id, sign
from rapsheet.domain.audit.verify import Status, verify
from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.domain.chain import event_hash, frame, hidden_digest
from rapsheet.domain.dice import Seed, below, public_words
from rapsheet.domain.rules import offer, random_bot
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.v1 import envelope_pb2, table_pb2
from tests.audit.logs import Log, played
from tests.kit.pig import Pig

PAGE = Path(__file__).parents[2] / "docs" / "audit-format.md"


def vectors():
    game_id, client_seeds = "game-1", [b"\xaa" * 32, b""]
    seed = Seed(game_id, bytes(range(32)))

    def words():
        return public_words(game_id, 1, seed.nonce(1), client_seeds)

    def draw(bounds, words):
        return " ".join(str(below(bound, words)) for bound in bounds)

    digest = hidden_digest(b"secret")
    first = event_hash(game_id, b"", b"one", [digest])
    second = event_hash(game_id, first, b"two", [])
    seal = sign(Ed25519PrivateKey.from_private_bytes(b"\x07" * 32), game_id, 2, second)
    return {
        "frame": frame(b"ab", b"", (1).to_bytes(4)).hex(),
        "hidden digest": digest.hex(),
        "hash 1": first.hex(),
        "hash 2": second.hex(),
        "nonce 1": seed.nonce(1).hex(),
        "commitment 1": seed.commitment(1).hex(),
        "public words": " ".join(map(str, islice(words(), 10))),
        "three dice": draw([6, 6, 6], words()),
        "large bounds": draw([2**31 + 1] * 3, words()),
        "hidden draw": draw([52], seed.hidden_words(2, client_seeds)),
        "salt": seed.salt(5, 1).hex(),
        "public key": seal.public_key.hex(),
        "key id": key_id(seal.public_key),
        "signature": seal.signature.hex(),
    }


def test_the_test_vectors_are_what_the_code_computes():
    section = PAGE.read_text().partition("### Test vectors")[2].partition("\n## ")[0]

    assert dict(re.findall(r"^(\w[\w ]*?) +=  ?(\w[\w ]*)$", section, re.MULTILINE)) == vectors()


def test_the_field_numbers_are_those_of_the_messages():
    types = {
        **envelope_pb2.DESCRIPTOR.message_types_by_name,
        **table_pb2.DESCRIPTOR.message_types_by_name,
    }
    rows = re.findall(r"^\| `([A-Z]\w+)` \| (\d.*) \|$", PAGE.read_text(), re.MULTILINE)
    listed = [
        (message, name, int(number))
        for message, fields in rows
        for number, name in re.findall(r"(\d+) `(\w+)`", fields)
        if message != "Any"
    ]

    assert len(listed) > 20
    assert listed == [(m, name, types[m].fields_by_name[name].number) for m, name, _ in listed]


def test_the_results_sentence_is_hashed_and_no_other():
    class RewordedEvents(Pig):
        def describe(self, event):
            return "Something happens."

        def legal_moves(self, state):
            return [offer(each.move, "Do something") for each in super().legal_moves(state)]

    class RewordedResult(Pig):
        def result(self, state):
            if result := super().result(state):
                result.description += " Well played."
            return result

    log = Log.of(list(simulate(GameType(Pig()), Terms(), [random_bot] * 2, Random(1))))

    assert verify(log.lines(), Catalog([RewordedEvents()])).status is Status.HOLDS
    assert verify(log.lines(), Catalog([RewordedResult()])).failure.version == len(log)


def test_the_readable_form_is_protobufs_json():
    entries = [e for e in played("chase").entries + played("duel").entries if not e.record.hidden]

    for entry in entries:
        expected = MessageToDict(entry.envelope, preserving_proto_field_name=True)
        assert json_line(readable_form(entry)) == json_line(expected)
    # A field of another type needs a case in `readable_form`.
    types = {field.type for field in envelope_pb2.Envelope.DESCRIPTOR.fields}
    assert types == {F.TYPE_UINT32, F.TYPE_UINT64, F.TYPE_STRING, F.TYPE_BOOL, F.TYPE_MESSAGE}
