import json
from hashlib import sha256

import pytest

from rapsheet.conformance import check_game
from rapsheet.domain.content import BadContent, read_content
from tests.duel.history import RULES, STANDARD
from tests.support.sweeps import slow

LOOT = {"kind": "loot", "value": 1, "count": 30}


def problems(**document):
    with pytest.raises(BadContent) as refused:
        read_content(RULES, {"bonus": 2, "tiles": [LOOT]} | document)
    return [f"{where} {what}" for where, what in refused.value.problems]


def test_the_released_content_is_never_edited():
    assert (
        sha256(RULES.builtin_content["standard"].encode()).hexdigest()
        == "1cf6993dacc5073f7ff20bcc22d5137b54971dece0223b1ea95871fcd40ab09d"
    )


def test_the_built_in_file_passes_the_checks():
    assert read_content(RULES, json.loads(RULES.builtin_content["standard"])) == STANDARD


def test_every_problem_in_a_mix_is_named_with_its_place():
    tiles = [
        {"count": 1},
        {"kind": "Loot", "count": 2},
        {"kind": "WEAPONS", "value": 2, "police": 21},
    ]

    assert problems(tiles=tiles, bonus=0) == [
        "tiles[0].kind must be one of gambling, weapons, smuggling, loot",
        "tiles[1].value must be from 1 to 100, not 0",
        "tiles[2].value must be left out: only loot has a value",
        "tiles[2].police must be from 0 to 20, not 21",
        "tiles[2].count must be from 1 to 500, not 0",
        "tiles must add up to 19 to 500 tiles, not 3",
        "bonus must be from 1 to 100, not 0",
    ]


def test_a_huge_count_is_refused_without_building_the_bag():
    assert problems(tiles=[LOOT | {"count": 2**32 - 1}])[0].startswith("tiles[0].count must be")


def test_every_problem_in_a_campaign_is_named_with_its_place():
    broken = {
        "id": "one",
        "options": {"lair": 10},
        "player": {"henchmen": [5, 0]},
        "syndicate": {"henchmen": [5] * 36},
        "objective": {"centre_wins": 4},
    }

    assert [each.split()[0] for each in problems(scenarios=[{"id": "one"}, broken, {}])] == [
        "scenarios[1].id",
        "scenarios[1].options.lair",
        "scenarios[1].player.henchmen[1]",
        "scenarios[1].syndicate.henchmen",
        "scenarios[1].objective.centre_wins",
        "scenarios[2].id",
    ]


@pytest.mark.parametrize(
    "tiles",
    [
        [{"kind": "gambling", "count": 19}],
        [{"kind": "loot", "value": 100, "police": 20, "count": 19}],
        [
            {"kind": "loot", "value": 1 + n % 100, "police": n // 100, "count": 1}
            for n in range(500)
        ],
        [{"kind": kind, "police": 1, "count": 7} for kind in ("gambling", "weapons", "smuggling")],
    ],
    ids=["one business", "all police", "all unlike", "no loot"],
)
@pytest.mark.parametrize("recipe", ["RECIPE_SWITCH", slow("RECIPE_CONJURE")])
def test_the_oddest_content_that_passes_can_be_played_to_the_end(tiles, recipe):
    content = read_content(RULES, {"bonus": 100, "tiles": tiles})
    options = RULES.options_type(recipe=recipe)

    report = check_game(RULES, content=content, options=options, games=1, bots=["strong", "greedy"])

    assert report.moves > 50
