"""Honest logs to test with, and the tools of a server that forges them."""

import json
from functools import cache
from random import Random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.domain.audit.export import Header, write_export
from rapsheet.domain.audit.verify import verify as verify_lines
from rapsheet.domain.chain import NO_HASH, event_hash, hidden_digest
from rapsheet.domain.ledger.leaves import game_leaf
from rapsheet.domain.ledger.merkle import leaf_hash
from rapsheet.domain.ledger.notes import InclusionProof, sign_checkpoint
from rapsheet.domain.messages import pack
from rapsheet.domain.rules import EVERYTHING, SPECTATOR, random_bot
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.entry import Entry, Record, redact
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.support.plugins import installed_games
from rapsheet.v1.envelope_pb2 import Envelope, HiddenFields, HiddenPart
from rapsheet.v1.table_pb2 import Void

KEY = Ed25519PrivateKey.from_private_bytes(b"\x07" * 32)
PUBLIC_KEY = KEY.public_key().public_bytes_raw()


class Log:
    """A game's events with all their secrets. Forging one gives a new log."""

    def __init__(self, header, entries):
        self.header = header
        self.entries = list(entries)

    @classmethod
    def of(cls, commits):
        table = commits[-1].after
        entries = [entry for commit in commits for entry in commit.entries]
        return cls(Header(table.id, table.rules.name), entries)

    def __getitem__(self, version):
        return self.entries[version - 1]

    def __len__(self):
        return len(self.entries)

    def versions(self, wanted):
        return [entry.envelope.version for entry in self.entries if wanted(entry)]

    def first(self, payload_type):
        return self.versions(lambda entry: isinstance(entry.payload, payload_type))[0]

    def up_to(self, version):
        """The log until the end of the command that `version` is in."""
        end = self.versions(lambda e: e.envelope.ends_command and e.envelope.version >= version)[0]
        return Log(self.header, self.entries[:end])

    def running(self):
        """The log before its last command."""
        return self.up_to(self.versions(lambda entry: entry.envelope.ends_command)[-2])

    def text(self, sight=None, key=KEY):
        """Its export: by default what a spectator would get."""
        finished = self.entries[-1].envelope.payload.type_url.endswith(".GameFinished")
        sight = sight or (EVERYTHING if finished else SPECTATOR)
        lines = write_export(self.header, [redact(entry, sight) for entry in self.entries], key)
        return "".join(f"{line}\n" for line in lines)

    def lines(self, sight=None, key=KEY):
        return [json.loads(line) for line in self.text(sight, key).splitlines()]

    def proof(self, origin="rapsheet/test"):
        """Its proof in a ledger that has no other entry."""
        leaf = game_leaf(self.header.game_id, len(self), self.entries[-1].record.hash, False)
        return InclusionProof(0, [], sign_checkpoint(KEY, origin, 1, leaf_hash(leaf))).text()

    def forge(self, version, change):
        """Lets `change(envelope, payload, secrets)` edit one event, and hashes the log afresh."""
        record, _, whole = self[version]
        envelope, payload_type = Envelope.FromString(record.public), type(whole)
        payload = payload_type.FromString(envelope.payload.value)
        parts = [HiddenFields.FromString(part.data) for part in record.hidden]
        secrets = [payload_type.FromString(part.payload) for part in parts]
        change(envelope, payload, secrets)
        envelope.payload.CopyFrom(pack(payload))
        hidden = []
        for part, secret in zip(parts, secrets, strict=True):
            part.payload = secret.SerializeToString()
            data = part.SerializeToString()
            hidden.append(HiddenPart(digest=hidden_digest(data), data=data))
            payload.MergeFrom(secret)
        forged = Entry(Record(envelope.SerializeToString(), hidden, b""), envelope, payload)
        return self.replace(version, forged)

    def replace(self, version, entry):
        """Puts `entry` in the place of one event, and hashes the log afresh."""
        entries, head = [], NO_HASH
        for record, *rest in [*self.entries[: version - 1], entry, *self.entries[version:]]:
            digests = [part.digest for part in record.hidden]
            head = event_hash(self.header.game_id, head, record.public, digests)
            entries.append(Entry(record._replace(hash=head), *rest))
        return Log(self.header, entries)


@cache
def played(name, seed=1, commands=80):
    """A game between random players, which an operator voids if it outlasts `commands`."""
    game_type, commits = installed_games().newest(name), []
    for commit in simulate(game_type, Terms(), [random_bot] * 2, Random(seed)):
        commits.append(commit)
        if len(commits) == commands and not commit.after.finished:
            commits.append(decide(commit.after, "", Void(), commit.after.time))
            break
    return Log.of(commits)


def judge(lines, **trust):
    return verify_lines(lines, installed_games(), **trust)


def failure(lines, **trust):
    """The first bad event of an export that does not hold, and what is wrong with it."""
    verdict = judge(lines, **trust)
    assert verdict.failure, verdict
    return verdict.failure.version, verdict.failure.what
