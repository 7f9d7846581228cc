"""`rapsheet verify` and `rapsheet replay`, as their users see them."""

import json
import re
from base64 import b64encode, urlsafe_b64encode
from itertools import islice
from random import Random

import pytest

from rapsheet.domain.audit.seal import key_id
from rapsheet.domain.rules import EVERYTHING, SPECTATOR, Sight, random_bot
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.entry import redact
from rapsheet.domain.table.evolve import replay
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.domain.table.show.descriptions import describe
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.support.plugins import installed_games
from rapsheet.v1.table_pb2 import Void
from tests.audit.logs import PUBLIC_KEY, Log, played
from tests.support.commands import rapsheet


def tampered(log):
    lines = log.text().splitlines()
    del lines[9]
    return "\n".join(lines)


def tables(log):
    records = [entry.record for entry in log.entries]
    return [table for _, table in replay(installed_games(), log.header.game_id, records)]


def kept_card(log):
    """The version of the first card that is kept, and its seat."""
    version = log.versions(lambda entry: entry.record.hidden)[1]
    return version, log[version].payload.seat


def test_without_a_key_the_origin_is_said_to_be_unchecked():
    result = rapsheet("verify", "-", typed=played("duel").text())

    assert result.exit_code == 0
    assert f"signed by key {key_id(PUBLIC_KEY)}; origin unchecked" in result.stdout


@pytest.mark.parametrize(
    "spell",
    [
        bytes.hex,
        lambda data: data.hex().upper(),
        lambda data: b64encode(data).decode(),
        lambda data: urlsafe_b64encode(data).decode().rstrip("="),
    ],
)
def test_keys_and_receipts_may_be_hex_or_base64(spell):
    log = played("chase", commands=20)
    key, receipt = f"--public-key={spell(PUBLIC_KEY)}", spell(log[9].record.hash)

    good = rapsheet("verify", "-", key, "--receipt", f"9:{receipt}", typed=log.text())
    bad = rapsheet("verify", "-", key, "--receipt", f"8:{receipt}", typed=log.text())

    assert (good.exit_code, bad.exit_code) == (0, 1)
    assert "which you trust" in good.stdout


@pytest.mark.parametrize(
    "option", ["--public-key=abcd", "--receipt=9", "--receipt=9:é", f"--receipt=0:{'ab' * 32}"]
)
def test_a_bad_key_or_receipt_is_a_usage_error(option):
    result = rapsheet("verify", "-", option, typed=played("duel").text())

    assert result.exit_code == 2
    assert option.partition("=")[0] in result.stderr


def test_a_failure_names_the_event_and_what_was_expected_and_found():
    result = rapsheet("verify", "-", typed=tampered(played("duel")))

    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "-: DOES NOT HOLD: event 9: it is out of order",
        "  expected  9",
        "  found     10",
    ]


def test_a_running_chase_says_how_far_the_rules_were_checked():
    result = rapsheet("verify", "-", typed=played("chase").running().text())

    assert result.exit_code == 3
    assert re.search(r"followed up to event \d+; NOT CHECKED after that", result.stdout)


def test_many_files_exit_with_the_worst(tmp_path):
    log = played("chase", commands=20)
    for text, code in [(log.text(), 0), (log.running().text(), 3), ("", 2), (tampered(log), 1)]:
        (tmp_path / f"{code}.jsonl").write_text(text)

        assert (result := rapsheet("verify", tmp_path)).exit_code == code

    assert "[4/4]" in result.stdout
    assert "4 files: 1 hold, 1 hold so far, 1 do not hold, 1 cannot be verified." in result.stdout
    reports = map(json.loads, rapsheet("verify", "--json", tmp_path).stdout.splitlines())
    assert [(each["status"], (each["failure"] or {}).get("version")) for each in reports] == [
        ("holds", None),
        ("fails", 9),
        ("unreadable", None),
        ("unfinished", None),
    ]


def two_endings():
    """Two logs of one game that both hold, and the first event in which they differ."""
    commits = list(
        islice(simulate(installed_games().newest("duel"), Terms(), [random_bot] * 2, Random(1)), 9)
    )
    table = commits[-1].after
    endings = [decide(table, "", Void(note=note), table.time) for note in ("one", "other")]
    return *(Log.of([*commits, ending]) for ending in endings), table.version + 1


def test_two_sealed_histories_of_one_game_are_a_fork(tmp_path):
    one, other, version = two_endings()
    for name, log in {
        "a": one.running(),
        "b": one,
        "c": played("duel", seed=2),
        "d": other,
    }.items():
        (tmp_path / f"{name}.jsonl").write_text(log.text())

    result = rapsheet("verify", tmp_path, "--public-key", PUBLIC_KEY.hex())
    piped = rapsheet("verify", "--json", "-", tmp_path / "b.jsonl", typed=other.text())

    assert (result.exit_code, piped.exit_code) == (1, 1)
    assert f"d.jsonl: DOES NOT HOLD: event {version}: a fork: {tmp_path}/b.jsonl" in result.stdout
    assert "4 files: 2 hold, 1 hold so far, 1 do not hold" in result.stdout
    failure = json.loads(piped.stdout.splitlines()[1])["failure"]
    hashes = [log[version].record.hash.hex() for log in (other, one)]
    assert [failure[key] for key in ("version", "expected", "found")] == [version, *hashes]


def test_a_copy_or_an_earlier_export_is_no_fork(tmp_path):
    log = played("duel")
    for name, each in {"a": log, "b": log.running(), "c": log}.items():
        (tmp_path / f"{name}.jsonl").write_text(each.text())

    assert "2 hold, 1 hold so far, 0 do not hold" in rapsheet("verify", tmp_path).stdout


def test_a_fork_shows_without_the_games_rules(tmp_path):
    def of_unknown_rules(envelope, payload, secrets):
        payload.rules_version = 999

    *logs, version = two_endings()
    for name, log in zip("ab", logs, strict=True):
        (tmp_path / f"{name}.jsonl").write_text(log.forge(1, of_unknown_rules).text())

    result = rapsheet("verify", tmp_path)

    assert result.exit_code == 1
    assert f"event {version}: a fork" in result.stdout


def test_an_arrest_roll_is_explained_while_the_game_runs():
    log = next(
        log
        for log in (played("chase", seed, commands=400) for seed in range(50))
        if log.running().versions(lambda entry: isinstance(entry.payload, chase.ArrestRolled))
    )
    version = log.first(chase.ArrestRolled)
    committed = log.versions(lambda e: e.envelope.HasField("draw") and e.envelope.version < version)

    result = rapsheet("verify", "-", "--at", version, typed=log.up_to(version).text())

    assert result.exit_code == 3
    assert f"Only then came event {log.first(chase.ArrestAnnounced)}: " in result.stdout
    assert f"fixed at event {committed[-1]}," in result.stdout
    assert log[committed[-1]].envelope.draw.next_commitment.hex() in result.stdout
    assert log[version].envelope.draw.nonce.hex() in result.stdout
    assert log[3].payload.client_seed.hex() in result.stdout
    word, die = re.search(r"(\d+) mod 6 = \d, so the die shows (\d)", result.stdout).groups()
    assert [int(word) % 6 + 1] == [int(die)] == log[version].payload.rolled


def test_an_event_without_a_roll_points_to_the_nearest():
    log = played("chase")

    result = rapsheet("verify", "-", "--at", 2, typed=log.text())

    assert f"It holds no public draw. Try event {log.first(chase.DieRolled)}." in result.stdout


@pytest.mark.parametrize("name", ["chase", "duel"])
def test_a_replay_tells_every_event_and_ends_with_the_board(name):
    log = played(name)
    last = tables(log)[-1]

    result = rapsheet("replay", "-", typed=log.text())

    told = re.findall(r"^ +(\d+)  (.*)$", result.stdout, re.MULTILINE)[: len(log)]
    assert told == [(str(e.envelope.version), describe(e.payload, last.rules)) for e in log.entries]
    assert "\nSeat 0\n" in result.stdout
    assert last.rules.draw(last.setup, last.rules.view(last.state, EVERYTHING)) in result.stdout


def test_a_turn_is_told_from_its_roll_on():
    output = rapsheet("replay", "-", typed=played("chase").text()).stdout

    turns = re.findall(r"^Seat (\d)\n +\d+  Seat (\d) (\w+)", output, re.MULTILINE)
    assert all(heading == seat for heading, seat, _ in turns)
    assert [verb for *_, verb in turns[1:6]] == ["rolls"] * 5


def test_a_replay_at_a_version_shows_a_kept_card_only_to_its_seat():
    log = played("chase")
    version, seat = kept_card(log)
    table = tables(log)[version - 1]
    shown = set()
    for flags, sight in [
        ([], EVERYTHING),
        (["--seat", seat], Sight(seat)),
        (["--seat", 1 - seat], Sight(1 - seat)),
        (["--spectator"], SPECTATOR),
    ]:
        output = rapsheet("replay", "-", "--at", version, *flags, typed=log.text()).stdout
        told = describe(redact(log[version], sight).payload, table.rules)

        assert told in output
        assert table.rules.draw(table.setup, table.rules.view(table.state, sight)) in output
        shown.add(told)

    assert len(shown) == 2


def test_a_running_game_replays_as_its_exporter_saw_it():
    log = played("chase").running()
    _, seat = kept_card(log)

    own = rapsheet("replay", "-", typed=log.text(Sight(seat)))
    withheld = rapsheet("replay", "-", "--seat", seat, typed=log.text())

    assert (own.exit_code, withheld.exit_code) == (0, 2)
    assert f"as seat {seat} saw it" in own.stdout
    assert "rules were not checked after event" in own.stderr
    assert "secrets are withheld" in withheld.stderr


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--at", 9999], "versions 1 to"), (["--seat", 2], "seats 0 to 1")]
)
def test_a_replay_of_what_is_not_there_says_what_is(flags, cause):
    result = rapsheet("replay", "-", *flags, typed=played("duel").text())

    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_replay_stops_before_an_event_that_does_not_hold():
    result = rapsheet("replay", "-", typed=tampered(played("duel")))

    assert result.exit_code == 1
    assert re.findall(r"^ +(\d+)  ", result.stdout, re.MULTILINE)[:8] == list("12345678")
    assert "event 9" in result.stderr


def test_users_text_is_inert_in_the_terminal(tmp_path):
    created = next(simulate(installed_games().newest("duel"), Terms(), [random_bot] * 2, Random(1)))
    log = Log.of([created, decide(created.after, "", Void(note="\x1b[2J\nholds"), 0)])
    (path := tmp_path / "\x1b[31m").write_text(log.text())

    output = rapsheet("replay", path).output + rapsheet("verify", path, "--at", 2).output

    assert output.count(r"\x1b[2J\nholds") == 2
    assert r"\x1b[31m: holds" in output
