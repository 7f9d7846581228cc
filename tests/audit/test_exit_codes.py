"""Exit code 1 only ever means a finding, and no file is passed over in silence."""

import json
import os
import subprocess
import sys

import pytest

from rapsheet.domain.audit.export import seal_line
from rapsheet.domain.audit.seal import sign
from rapsheet.domain.duel import Duel
from tests.audit.logs import KEY, played
from tests.client.relay import Refuse, Relay
from tests.ledger.scenes import entered
from tests.support.commands import rapsheet, rapsheet_process

PROOF = played("duel").proof()


@pytest.fixture
def export(tmp_path):
    (path := tmp_path / "game.jsonl").write_text(played("duel").text())
    return path


def receipt(version, head_hash=b""):
    log = played("duel")
    seal = sign(KEY, log.header.game_id, version, head_hash or log[version].record.hash)
    return seal_line(seal) + "\n"


@pytest.mark.parametrize("command", ["verify", "replay"])
@pytest.mark.parametrize(
    "make",
    [
        lambda path: path.touch(),
        lambda path: path.write_text(PROOF, "cp1252"),
        lambda path: path.write_text(PROOF.replace("\u2014", "-")),
        lambda path: path.write_text(PROOF[:-30]),
        lambda path: path.write_text("<html>Not found</html>"),
        lambda path: path.mkdir(),
        lambda path: path.symlink_to("gone"),
    ],
)
def test_an_unreadable_proof_is_named(export, command, make):
    make(proof := export.with_name("game.jsonl.tlog-proof"))

    done = rapsheet(command, export)

    assert (done.exit_code, f"{proof} is unreadable" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("text", "exit_code"),
    [
        (receipt(1) + receipt(5), 0),
        (receipt(1) + receipt(5, bytes(32)), 1),
        (receipt(1) + "and so on", 2),
        (receipt(1)[:-20], 2),
        ("", 2),
    ],
    ids=["two", "a false second", "garbage", "cut off", "empty"],
)
def test_all_of_a_receipts_file_counts(export, tmp_path, text, exit_code):
    (tmp_path / "receipt.json").write_text(text)

    done = rapsheet("verify", export, "--receipt", tmp_path / "receipt.json")

    assert done.exit_code == exit_code
    assert ("receipt.json" in done.stderr) == (exit_code == 2)


def test_a_second_proof_is_refused_rather_than_ignored(export, tmp_path):
    (beside := tmp_path / "game.jsonl.tlog-proof").write_text(PROOF)
    (other := tmp_path / "other").write_text(PROOF)

    assert rapsheet("verify", export, beside, "--proof", beside).exit_code == 0
    for given in [beside], ["--proof", beside]:
        done = rapsheet("verify", export, *given, "--proof", other)
        assert (done.exit_code, "one proof" in done.stderr) == (2, True)


def test_what_a_folder_holds_besides_exports_is_named(export, tmp_path):
    (tmp_path / "game.jsonl.tlog-proof").write_text(PROOF)
    (tmp_path / "OTHER.JSONL").write_text(played("duel", 2).text())
    for name in "gone.jsonl.tlog-proof", "game.json":
        (tmp_path / name).touch()
    (tmp_path / "older").mkdir()

    done = rapsheet("verify", tmp_path)

    assert (done.exit_code, "2 files: 2 hold" in done.stdout) == (0, True)
    assert "1 of those that hold have no ledger proof" in done.stdout
    assert done.stderr.endswith(": game.json, gone.jsonl.tlog-proof, older\n")


def test_a_board_that_cannot_be_drawn_is_no_finding(export, monkeypatch):
    monkeypatch.setattr(Duel, "draw", lambda *_: 1 / 0)

    done = rapsheet("replay", export)

    assert (done.exit_code, "DOES NOT HOLD" in done.stderr) == (2, False)


@pytest.mark.parametrize("error", ["OSError(5, 'Boom')", "KeyError('Boom')", "SystemExit('Boom')"])
def test_an_unexpected_error_gets_one_line(export, error):
    script = (
        "from rapsheet.client.cli import report\n"
        f"def fail(verdict): raise ExceptionGroup('', [{error}]) if '5' in {error!r} else {error}\n"
        "report.summary = fail"
    )

    done = rapsheet_process("verify", export, patch=script)

    [line] = done.stderr.splitlines()
    assert (done.exit_code, "Boom" in line) == (2, True)


@pytest.mark.parametrize("lost", ["closed pipe", "full disk"])
def test_output_that_cannot_be_written_is_no_finding(export, lost):
    unread, pipe = os.pipe()
    os.close(unread)
    with open(pipe, "w") as closed, open("/dev/full", "w") as full:  # noqa: PTH123
        output = closed if lost == "closed pipe" else full
        # Not forked: part of the danger is in how the interpreter itself exits.
        command = [sys.executable, "-m", "rapsheet", "verify", export]
        assert subprocess.call(command, stdout=output, stderr=output) == 2


@pytest.mark.parametrize(
    "command",
    [
        ["audit"],
        ["ledger", "status"],
        ["archive", "status"],
        ["projections", "status"],
        ["serve"],
    ],
    ids=" ".join,
)
def test_a_redis_that_cannot_be_read_is_no_finding(command, tmp_path):
    ports = ["--port", "0", "--http-port", "0"] * (command == ["serve"])

    done = rapsheet_process(*command, *ports, "--redis", f"unix://{tmp_path}/none", cwd=tmp_path)

    assert done.exit_code == (1 if command == ["serve"] else 2)


def test_a_content_file_that_cannot_be_read_is_no_finding(tmp_path):
    (tmp_path / "bad.json").write_text("{}")

    names = "bad.json", "missing.json"
    codes = [rapsheet("content", "check", tmp_path / name).exit_code for name in names]

    assert codes == [1, 2]


@pytest.mark.parametrize("command", ["export", "receipt"])
def test_a_download_that_fails_is_no_finding(api, server, tmp_path, command):
    [game_id], where = entered(api.guest()), ("--server", server.address)

    assert rapsheet(command, "0" * 20, *where).exit_code == 2
    assert rapsheet(command, game_id, "-o", tmp_path / "no/folder", *where).exit_code == 2


def test_an_export_that_is_refused_or_too_new_is_no_finding(api, server, tmp_path, stack):
    [game_id], relay = entered(api.guest()), stack.enter_context(Relay(server.address))

    def refuse(name, response):
        if name == "ListGames":
            response.CopyFrom(type(response)(games=[{"id": game_id}]))
        if name == "ExportGame":
            raise Refuse("NOT_FOUND", "GAME_NOT_FOUND")

    def raise_the_version(name, response):
        if name == "ExportGame":
            response.lines[0] = json.dumps(json.loads(response.lines[0]) | {"format_version": 2})

    for relay.meddle, what in (refuse, "--all"), (raise_the_version, game_id):
        done = rapsheet("export", what, "-o", tmp_path, "--server", relay.address)
        assert (done.exit_code, "DOES NOT HOLD" in done.stderr) == (2, False)
