"""The TypeScript checks, held against the Python verifier on honest and forged games."""

import gzip
import io
import json
from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from google.protobuf import empty_pb2
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from rapsheet.client.audit.files import parse_lines
from rapsheet.domain.audit.export import read_event
from rapsheet.domain.audit.witness import Cheating, Witness
from rapsheet.domain.ledger import merkle
from rapsheet.domain.ledger.leaves import game_leaf
from rapsheet.domain.ledger.notes import InclusionProof, parse_proof, sign_checkpoint, verifier_key
from rapsheet.domain.messages import pack
from rapsheet.domain.rules import EVERYTHING, SPECTATOR, Sight
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.v1 import table_pb2 as pb
from tests.audit import test_agreements as agreements
from tests.audit import test_verify as cheats
from tests.audit.logs import KEY, PUBLIC_KEY, Log, judge, played
from tests.audit.test_arranged import DECLINE, JOINS, REMOVAL, arranged, declined_by
from tests.audit.test_forgeries import resealed
from tests.audit.test_removals import forgeries, moderated
from tests.audit.test_witness import events
from tests.frontends.node import ROOT, needs_node, run
from tests.kit.gavel import pb as gavel
from tests.support.site import KEYS, as_admin
from tests.table.test_default_moves import TIMED, UNDRAWN, with_drawn_moves

pytestmark = [needs_node, pytest.mark.slow]  # the client is packed and installed

STRANGER = Ed25519PrivateKey.from_private_bytes(b"\x08" * 32)
LOADED_DICE = (
    cheats.load_the_die,
    cheats.load_the_draw,
    cheats.swap_the_nonce,
    cheats.drop_the_draw,
    cheats.shave_the_die,
)


@pytest.fixture
def typescript(scripts, tmp_path):
    def verdicts(kind, cases):
        (tmp_path / "cases.json").write_text(json.dumps([{"kind": kind} | c for c in cases]))
        return json.loads(run("node", "judge.mjs", tmp_path / "cases.json", cwd=scripts))

    return verdicts


def python_on_export(text="", file="", keys=(), receipts=()):
    verdict = judge(
        parse_lines(io.BytesIO(text.encode() or bytes.fromhex(file))),
        public_keys=[bytes.fromhex(key) for key in keys],
        receipts=[(version, bytes.fromhex(head)) for version, head in receipts],
    )
    if verdict.failure:
        return ["fails", verdict.failure.version, verdict.failure.what]
    if verdict.reason:
        return ["unreadable"]
    return [verdict.status.value, verdict.head_hash.hex(), verdict.draws]


@pytest.fixture
def both_say(typescript):
    """Requires the same verdict, down to the event and the words, and returns the statuses."""

    def statuses(cases):
        cases = [case if isinstance(case, dict) else {"text": case} for case in cases]
        verdicts = typescript("export", cases)
        assert verdicts == [python_on_export(**case) for case in cases]
        return {verdict[0] for verdict in verdicts}

    return statuses


def edited(log, change):
    lines = log.lines()
    change(lines)
    return "\n".join(map(json.dumps, lines))


def test_honest_games_hold(both_say):
    recorded = (ROOT / "tests/fixtures/games").glob("*.jsonl.gz")
    texts = [gzip.decompress(p.read_bytes()).decode() for p in recorded if "stored" not in p.name]
    texts += [played("chase").running().text(sight) for sight in (SPECTATOR, Sight(0), Sight(1))]
    texts += [arranged(*JOINS, REMOVAL).text(), arranged(REMOVAL, start=True).text()]

    assert both_say(texts) == {"holds", "unfinished"}


def test_honest_agreements_hold_and_forged_ones_fail(both_say, typescript):
    forged = typescript("export", [{"text": forgery().text()} for forgery in agreements.FORGERIES])

    assert both_say([log.text() for log in agreements.honest()]) == {"holds"}
    assert [verdict[::2] for verdict in forged] == [
        ["fails", words] for words in agreements.FORGERIES.values()
    ]


def test_default_moves_hold_whether_or_not_they_were_drawn(typescript, tmp_path):
    texts = [gzip.decompress(path.read_bytes()).decode() for path in UNDRAWN]
    texts += [with_drawn_moves(terms).text() for terms in TIMED]
    files = FileDescriptorSet()
    for module in (empty_pb2, gavel):
        module.DESCRIPTOR.CopyToProto(files.file.add())
    cases = [{"text": text, "descriptors": files.SerializeToString().hex()} for text in texts]

    assert [verdict[0] for verdict in typescript("export", cases)] == ["holds"] * 4
    for text in texts:
        (tmp_path / "game.jsonl").write_text(text)
        run("node", ROOT / "examples/checker/check.mjs", "game.jsonl", cwd=tmp_path)


def test_an_export_holds_however_it_was_saved(both_say):
    log = played("duel", commands=14)
    indented = "\n".join(json.dumps(line, indent=2, sort_keys=True) for line in log.lines())
    texts = [indented, "\ufeff" + log.text().replace("\n", "\r\n\r\n"), log.text().strip()]

    assert both_say([*texts, {"file": log.text().encode("utf-16").hex()}]) == {"holds"}


def test_what_is_no_export_is_unreadable(both_say, typescript):
    text = played("duel", commands=14).text()
    newer = text.replace('"format_version":1', '"format_version":2')
    header = text.partition("\n")[0]
    too_much = [f"{header}\n{'[' * 100}{']' * 100}", f'{header}\n"{"x" * 5_000_000}"']

    assert both_say(["", "hello", "[]", '{"a": "', newer, *too_much]) == {"unreadable"}
    assert typescript("export", [{"file": gzip.compress(text.encode()).hex()}]) == [["unreadable"]]


@pytest.mark.parametrize("name", ["chase", "duel"])
def test_a_log_that_was_forged_and_sealed_afresh_fails(both_say, name):
    log = played(name, commands=30)
    roll = log.versions(lambda entry: getattr(entry.payload, "rolled", None))[-1]
    loaded = [log.forge(roll, cheat) for cheat in LOADED_DICE]
    forged = [
        log.forge(roll, lambda e, *_: setattr(e.draw, "next_commitment", bytes(32))),
        log.forge(roll, lambda e, *_: setattr(e.draw, "number", 99)),
        log.forge(roll, lambda e, *_: setattr(e, "unix_millis", 1)),
        log.forge(1, lambda _, __, secrets: setattr(secrets[0], "seed", bytes(32))),
        log.forge(1, lambda _, __, secrets: setattr(secrets[0], "seed", b"x")),
        Log(log.header, log.entries[: log.first(pb.GameStarted)]),
    ]
    texts = [each.text() for each in [*loaded, *forged, *(one.running() for one in loaded)]]

    assert both_say([*texts, log.text(SPECTATOR), log.up_to(20).text(EVERYTHING)]) == {"fails"}


def test_an_edited_file_fails(both_say):
    log = played("chase", commands=14)
    roll, other = cheats.first_roll(log), played("chase", seed=2, commands=14).lines()[-1]
    edits = [
        lambda lines: lines.pop(9),
        lambda lines: lines.pop(),
        lambda lines: lines.pop(-2),
        lambda lines: lines.insert(9, lines[9]),
        lambda lines: lines.append(lines[-1]),
        lambda lines: lines[0].update(game_id="another"),
        lambda lines: lines[0].update(game_type="duel"),
        lambda lines: lines[0].update(more=1),
        lambda lines: lines[9].update(version=8),
        lambda lines: lines[9].update(version=True),
        lambda lines: lines[9].update(hash=lines[8]["hash"]),
        lambda lines: lines[9].update(hash=lines[9]["hash"].upper()),
        lambda lines: lines[9].update(public=lines[9]["public"] + "="),
        lambda lines: lines[9].update(hidden={}),
        lambda lines: lines[9]["readable"].update(more=1),
        lambda lines: lines[1]["readable"].update(version=True),
        lambda lines: lines[1]["hidden"][0].update(data="AAAA"),
        lambda lines: lines[roll]["readable"]["payload"].update(rolled=[7]),
        lambda lines: lines[-1].update(other),
        lambda lines: lines[-1]["seal"].update(signature=other["seal"]["signature"]),
        lambda lines: lines[-1]["seal"].update(signature="00"),
        lambda lines: lines[-1]["seal"].update(key_id="00"),
    ]
    twice = log.text().replace('{"version":9,', '{"version":1,"v\\u0065rsion":9,', 1)

    assert both_say([*(edited(log, edit) for edit in edits), twice, log.text()[:-40]]) == {"fails"}


def test_keys_and_receipts_tie_an_export_to_what_was_seen(both_say):
    log = played("duel", commands=14)
    text, keys, head = log.text(), [PUBLIC_KEY.hex()], log[9].record.hash.hex()
    untrue = [{"text": text, "receipts": [[version, head]]} for version in (8, 999)]

    assert both_say([{"text": text, "keys": keys, "receipts": [[9, head]]}]) == {"holds"}
    assert both_say([*untrue, {"text": log.text(key=STRANGER), "keys": keys}]) == {"fails"}


def test_flipped_bits_never_crash_and_fail_only_what_python_refuses(typescript):
    random, cases = Random(1), []
    for _ in range(150):
        log = played(random.choice(["chase", "duel"]), commands=14)
        version = random.randint(1, len(log))
        public = bytearray(log[version].record.public)
        public[random.randrange(len(public))] ^= 1 << random.randrange(8)
        cases.append({"text": resealed(log, version, bytes(public))[0]})

    for case, verdict in zip(cases, typescript("export", cases), strict=True):
        python = python_on_export(**case)
        if python[0] == "holds":
            assert verdict == python
        elif verdict[0] == "holds":  # then only the rules can tell, and Python's witness agrees
            assert python == ["unreadable"] or witness_passes(case["text"])


def witness_passes(text):
    header, *lines, _ = map(json.loads, text.splitlines())
    witness = Witness(header["game_id"])
    return all(witness.see_record(read_event(line).record) for line in lines)


def test_events_get_the_verdicts_of_pythons_witness(typescript):
    log = played("chase")
    roll, secret = log.first(chase.DieRolled), cheats.first_secret(log)
    honest = [events(log, sight) for sight in (SPECTATOR, Sight(0), Sight(1), EVERYTHING)]
    gap, die, card, late = (events(log, EVERYTHING) for _ in range(4))
    del gap[6]
    die[roll - 1].payload.CopyFrom(pack(chase.DieRolled(rolled=[7])))
    card[secret - 1].payload.CopyFrom(log[secret].envelope.payload)
    late[4].time.seconds += 1
    forged = [gap, die, card, late, *(events(log.forge(roll, cheat)) for cheat in LOADED_DICE)]
    table = arranged(*JOINS)
    intruder = table.forge(4, lambda _, joined, __: setattr(joined, "player_id", "green"))
    cases = [(log, shown, log[2].payload.client_seed) for shown in [*honest, *forged]]
    cases += [(log, honest[0], b"\x01" * 32), (intruder, events(intruder), b"")]

    def python(log, shown, seed):
        witness = Witness(log.header.game_id, client_seed=seed)
        try:
            for event in shown:
                witness.see(event)
        except Cheating as failure:
            return ["fails", failure.version, failure.what]
        return ["holds", witness.head_hash.hex(), witness.draws]

    def as_json(log, shown, seed):
        sent = [event.SerializeToString().hex() for event in shown]
        return {"id": log.header.game_id, "events": sent, "seed": seed.hex()}

    verdicts = typescript("events", [as_json(*case) for case in cases])
    assert verdicts == [python(*case) for case in cases]
    assert [verdict[0] for verdict in verdicts] == ["holds"] * 4 + ["fails"] * 11


def test_a_signed_receipt(typescript):
    log, keys = played("duel", commands=14), [PUBLIC_KEY.hex()]
    seal, foreign = log.lines()[-1], log.lines(key=STRANGER)[-1]
    earlier = {"seal": seal["seal"] | {"version": 3}}
    texts = [json.dumps(line, indent=2) for line in (seal, earlier, foreign, log.lines()[0])]
    texts.append(texts[0] + "and so on")

    assert typescript("receipt", [{"text": text, "keys": keys} for text in texts]) == [
        ["holds", log.header.game_id, len(log), log[len(log)].record.hash.hex()],
        ["fails", None, "the seal's signature is false"],
        ["fails", None, "the seal is not by a key that you trust"],
        ["unreadable"],
        ["unreadable"],
    ]


def proof_case(index, size, key=KEY):
    """The proof of one game in a ledger whose every other game is private."""
    leaves = [game_leaf(f"game-{n}", 9, bytes(32), private=n % 2) for n in range(size)]

    def root(start, end):
        tree = merkle.Frontier()
        for leaf in leaves[start:end]:
            tree.append(leaf)
        return tree.root

    hashes = [root(*span) for span in merkle.inclusion_spans(index, size)]
    proof = InclusionProof(index, hashes, sign_checkpoint(key, "test/1", size, root(0, size)))
    game = {"gameId": f"game-{index}", "version": 9, "headHash": "00" * 32, "private": index % 2}
    return {"text": proof.text(), "game": game, "keys": [PUBLIC_KEY.hex()]}


def test_every_proof_in_small_ledgers_holds(typescript):
    places = [(index, size) for size in range(1, 12) for index in range(size)]

    verdicts = typescript("proof", [proof_case(*place) for place in places])

    assert verdicts == [["holds", *place] for place in places]


def test_a_verifier_key_pins_its_origin(typescript):
    case = proof_case(0, 1)
    origin = parse_proof(case["text"]).checkpoint.origin
    own, other = (verifier_key(each, PUBLIC_KEY) for each in (origin, "rapsheet/other"))

    verdicts = typescript("proof", [case | {"keys": k} for k in ([own], [other, own], [other])])

    assert [verdict[0] for verdict in verdicts] == ["holds", "holds", "fails"]
    assert "from another ledger" in verdicts[2][2]


def test_a_proof_may_be_saved_otherwise_but_not_altered(typescript):
    case = proof_case(2, 7)
    text, cosigned = case["text"], proof_case(2, 7, STRANGER)["text"].splitlines()[-1]
    lines = text.splitlines(keepends=True)
    saved = ["\ufeff" + text.replace("\n", "\r\n"), text.strip(), f"{text}{cosigned}\n"]
    altered = [
        text.replace("index 2", "index 3"),
        text.replace("index 2", "index 7"),
        text.replace("\n7\n", "\n8\n"),
        text.replace(lines[2], ""),
        text.replace(lines[2], lines[3]),
        text.replace(lines[2], lines[2] * 2),
        proof_case(2, 7, STRANGER)["text"],
    ]
    others = {"gameId": "game-4"}, {"version": 8}, {"headHash": "01" * 32}, {"private": True}
    broken = ["", text.replace(lines[2], "AAAA\n"), "".join(lines[:-1]), text + "x" * 70_000]

    cases = [case | {"text": each} for each in [*saved, *broken, *altered]]
    cases += [case | {"game": case["game"] | other} for other in others]

    statuses = [verdict[0] for verdict in typescript("proof", cases)]
    assert statuses == ["holds"] * 3 + ["unreadable"] * 4 + ["fails"] * 11


def test_against_a_real_server(scripts, start_process, connect):
    server = start_process(*KEYS, "--match-join-timeout", "4")
    env = {"HTTP_URL": server.http_url, "ADMIN_TOKEN": as_admin(connect(server)).token}

    report = run("node", "--test-reporter=tap", "audit.mjs", cwd=scripts, env=env)

    assert "# fail 0\n" in report and "# pass 0\n" not in report


def test_a_forged_forfeit_or_removal_fails(both_say):
    assert both_say([moderated().text()]) == {"holds"}
    assert both_say([log.text() for _, log in forgeries()]) == {"fails"}


def test_only_its_own_player_declines_a_seat(both_say):
    assert both_say([arranged(DECLINE).text()]) == {"holds"}
    assert both_say([declined_by(actor).text() for actor in ("red", "")]) == {"fails"}
