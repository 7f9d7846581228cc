import pytest

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Invalid, Unreadable
from rapsheet.support.plugins import installed_games
from tests.kit.pig import Pig


@pytest.mark.parametrize("typed", ["Duel", " DUEL\n", "duel\u200b", "\uff44\uff55\uff45\uff4c"])
def test_a_game_type_is_found_as_people_type_it(typed):
    assert installed_games().newest(typed).rules.name == "duel"


def test_names_that_differ_only_in_case_need_their_exact_spelling():
    catalog = Catalog([Pig(), type("Other", (Pig,), {"name": "PIG"})()])

    assert [catalog.newest(name).rules.name for name in ("pig", "PIG")] == ["pig", "PIG"]
    with pytest.raises(Invalid, match="No game type 'Pig'; choose from PIG, pig"):
        catalog.newest("Pig")


def test_a_log_must_name_its_rules_exactly():
    with pytest.raises(Unreadable):
        installed_games().pinned("Duel", 1)
