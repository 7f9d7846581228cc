"""A server can hash and seal any bytes it likes. None may crash a command, or pass for others."""

import json
from base64 import b64encode

import pytest
from google.protobuf.message import DecodeError
from hypothesis import strategies as st

from rapsheet.domain.audit.cheating import same
from rapsheet.domain.audit.export import readable_form
from rapsheet.domain.audit.seal import sign
from rapsheet.domain.messages import pack
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Entry, Record, read_entry
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.envelope_pb2 import Envelope
from tests.audit.logs import KEY, failure, played
from tests.support.commands import rapsheet
from tests.support.sweeps import for_all


def resealed(log, version, public):
    """The export with other bytes in one event, and all else to match as far as they parse."""
    lines = log.lines()
    forged = log.replace(
        version, log[version]._replace(record=log[version].record._replace(public=public))
    )
    for line, entry in zip(lines[1:], forged.entries, strict=False):
        line["hash"] = entry.record.hash.hex()
    seal = sign(KEY, log.header.game_id, len(log), forged[len(log)].record.hash)
    lines[-1]["seal"].update(head_hash=seal.head_hash.hex(), signature=seal.signature.hex())
    lines[version]["public"] = b64encode(public).decode()
    try:
        entry = read_entry(
            forged[version].record, installed_games().newest(log.header.game_type).events
        )
        lines[version]["readable"] = readable_form(entry)
    except (Unreadable, DecodeError, TypeError):
        entry = None
    return "\n".join(map(json.dumps, lines)), entry


@for_all(
    st.sampled_from(["chase", "duel"]),
    st.booleans(),
    st.randoms(use_true_random=True),
    examples=150,
)
def test_forged_bytes_never_crash_and_pass_only_where_the_server_has_the_say(name, ended, random):
    log = played(name, commands=14) if ended else played(name, commands=14).running()
    version = random.randint(1, len(log))
    public = bytearray(log[version].record.public)
    public[random.choice([random.randrange(len(public)), -random.randint(1, 12)])] ^= (
        1 << random.randrange(8)
    )
    text, entry = resealed(log, version, bytes(public))

    verified = rapsheet("verify", "-", "--at", version, typed=text)
    replayed = rapsheet("replay", "-", typed=text)

    assert verified.exit_code in (0, 1, 2, 3)
    assert replayed.exit_code in (0, 1, 2)
    if verified.exit_code == 0 and version > 1:  # the host has a free choice of terms
        entry.envelope.unix_millis = log[version].envelope.unix_millis
        assert same(entry.envelope, log[version].envelope)


@pytest.mark.parametrize("name", ["chase", "duel"])
@pytest.mark.parametrize("seed", [b"", b"x"])
def test_a_finished_game_must_open_a_whole_seed(name, seed):
    forged = played(name).forge(1, lambda _, __, secrets: setattr(secrets[0], "seed", seed))

    assert failure(forged.lines()) == (1, "its seed has the wrong length")


def past_the_first_secret():
    """A running Chase, and a plain event of it that the rules can no longer check."""
    log = played("chase").running()
    secret = log.versions(lambda entry: entry.envelope.hidden_draws)[0]
    plain = log.versions(lambda entry: not (entry.envelope.HasField("draw") or entry.record.hidden))
    return log, next(version for version in plain if version > secret)


@pytest.mark.parametrize("change", [pb.PlayerLeft(), pb.PlayerJoined(), pb.BotAdded()])
def test_client_seeds_cannot_change_after_the_start(change):
    log, version = past_the_first_secret()
    envelope = Envelope.FromString(log[version].record.public)
    envelope.payload.CopyFrom(pack(change))

    forged = log.replace(
        version, Entry(Record(envelope.SerializeToString(), [], b""), envelope, change)
    )

    assert failure(forged.lines()) == (version, "it changes a seat after the start")


def test_a_command_of_a_foreign_type_fails_also_past_the_first_secret():
    log, version = past_the_first_secret()

    forged = log.forge(version, lambda e, *_: e.command.CopyFrom(pack(pack(pb.Void()))))

    assert failure(forged.lines()) == (version, "its command is not one of this game")


@pytest.mark.parametrize("name", ["options", "content"])
def test_options_and_content_must_have_the_games_own_types(name):
    def change(_, created, __):
        (created.options if name == "options" else created.content.full).CopyFrom(pack(pb.Void()))

    forged = played("chase").forge(1, change)

    assert failure(forged.lines()) == (1, f"the type of its {name} is wrong")
