"""What `rapsheet export` does with a download, given the file that it would replace."""

import pytest

from rapsheet.client.cli.saving import save_checked
from tests.audit.logs import played
from tests.audit.test_commands import tampered, two_endings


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

    check, evidence = save_checked(text, one.header.game_id, path)

    assert says in check.problem
    assert (path.read_text(), evidence.read_text()) == (one.text(), text)


def test_a_later_export_replaces_an_earlier_one(tmp_path):
    log = played("duel")
    (path := tmp_path / "game.jsonl").write_text(log.running().text())

    check, saved = save_checked(log.text(), log.header.game_id, path)

    assert (check.problem, saved, path.read_text()) == ("", path, log.text())
