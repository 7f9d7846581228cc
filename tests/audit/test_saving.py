"""What `rapsheet export` does with a download, given the file that it would replace."""

import os

import pytest

from rapsheet.client.audit.evidence import proof_beside
from rapsheet.client.cli.saving import check_download, save_checked
from rapsheet.domain.rules import Sight
from tests.audit.logs import played
from tests.audit.test_commands import tampered, two_endings
from tests.compatibility import calls
from tests.ledger.scenes import cancelled_game
from tests.support.commands import rapsheet


def check_and_save(text, game_id, path):
    return save_checked(check_download(text, game_id), game_id, path)


def of_unknown_rules(log):
    return log.forge(1, lambda _, payload, __: setattr(payload, "rules_version", 999))


@pytest.mark.parametrize(
    ("download", "says"),
    [
        (lambda one, other: other.text(), "a fork"),
        (lambda one, other: one.running().text(), "it is missing, but"),
        (lambda one, other: played("duel", seed=2).text(), "it is another game"),
        (lambda one, other: of_unknown_rules(one).text(), "event 1: a fork"),
        (lambda one, other: tampered(of_unknown_rules(one)), "event 9: it is out of order"),
        (lambda one, other: "", "it is empty"),
    ],
)
def test_a_good_file_is_never_replaced_by_a_worse_one(tmp_path, download, says):
    one, other, _ = two_endings()
    (path := tmp_path / "game.jsonl").write_text(one.text())
    text = download(one, other)

    check, evidence = check_and_save(text, one.header.game_id, path)

    assert says in check.problem
    assert (path.read_text(), evidence.read_text()) == (one.text(), text)


def test_a_later_export_replaces_an_earlier_one(tmp_path):
    log = played("duel")
    (path := tmp_path / "game.jsonl").write_text(log.running().text())

    check, saved = check_and_save(log.text(), log.header.game_id, path)

    assert (check.problem, saved, path.read_text()) == ("", path, log.text())
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("earlier", [lambda: played("duel", 2).text(), lambda: "My notes\n"])
def test_a_file_that_holds_something_else_is_kept_with_its_proof(tmp_path, earlier):
    (path := tmp_path / "game.jsonl").write_text(earlier())
    proof_beside(path).write_text("its proof")

    check, _ = check_and_save(played("duel").text(), played("duel").header.game_id, path)

    kept, proof = sorted((tmp_path / "replaced").iterdir())
    assert (kept.read_text(), proof, str(kept) in check.note) == (
        earlier(),
        proof_beside(kept),
        True,
    )
    assert (path.read_text(), proof_beside(path).exists()) == (played("duel").text(), False)


def test_an_earlier_receipt_is_kept(api, server, tmp_path):
    (game_id, players), path = api.start_game(), tmp_path / "receipt.json"
    command = "receipt", game_id, "-o", path, "--server", server.address
    rapsheet(*command)
    earlier = path.read_text()
    players[0].Resign(game_id=game_id)

    assert [rapsheet(*command).exit_code for _ in range(2)] == [0, 0]

    assert [kept.read_text() for kept in (tmp_path / "replaced").iterdir()] == [earlier]


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def test_only_its_owner_can_read_an_export_with_secrets(api, server, tmp_path, usual_umask):
    def mode_of(name, text, game_id):
        return check_and_save(text, game_id, tmp_path / name)[1].stat().st_mode & 0o777

    log, host = played("chase"), api.guest()
    game_id, private = log.header.game_id, cancelled_game(host, private=True)
    (tmp_path / "closed").touch(0o600)

    assert mode_of("finished", log.text(), game_id) == 0o644
    assert mode_of("watched", log.running().text(), game_id) == 0o644
    assert mode_of("played", log.running().text(Sight(0)), game_id) == 0o600
    assert mode_of("private", "\n".join(calls.export(host, private)), private) == 0o600
    assert mode_of("closed", log.text(), game_id) == 0o600
