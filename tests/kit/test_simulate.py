import json
from random import Random

import pytest

from rapsheet.client.audit import verify_file
from rapsheet.client.cli.contest import Contestant, play_round
from rapsheet.domain.catalog import GameType
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.support.plugins import installed_games
from tests.kit.pig import Pig
from tests.support.commands import output_of, rapsheet


def simulate(*arguments):
    report = json.loads(rapsheet("simulate", *arguments, "--json").stdout)
    assert report.pop("seconds") > 0
    assert len(report.pop("ms_per_decision")) == len(report["bots"])
    return report


def test_wins_go_by_place_in_the_list_of_bots():
    assert simulate("duel", "--bots", "greedy,random", "--games", 4)["wins"] == [4, 0]
    assert simulate("duel", "--bots", "Random, greedy", "--games", 4)["wins"] == [0, 4]


def test_the_seed_fixes_the_games():
    one, again, other = (simulate("duel", "--games", 5, "--seed", seed) for seed in (1, 1, 2))

    assert one == again != other
    assert one["games"] == sum(one["endings"].values()) == 5


def test_seats_alternate_between_games():
    seats = []

    def spy(position, random: Random):
        seats.append(position.seat)
        return position.moves[0]

    contestants = [Contestant("random", spy), *[Contestant("greedy", Pig.bots["greedy"])] * 2]
    held = []
    for number in range(3):
        play_round(GameType(Pig()), Terms(), contestants, 0, number)
        held.append(seats[-1])

    assert sorted(held) == [0, 1, 2]


def test_a_scenario_brings_its_opponents_and_counts_objectives():
    duel = installed_games().newest("duel")
    first = duel.rules.scenarios(duel.default_content.message)[0]

    report = simulate("duel", "--scenario", first.id, "--bots", "random,greedy", "--games", 1)

    assert report["bots"] == ["random", *first.opponents]
    assert report["objectives_met"] == report["wins"][0]


def test_options_and_content_reach_the_game(tmp_path):
    path = tmp_path / "city.json"
    path.write_text(rapsheet("content", "show", "chase").stdout)

    report = simulate("chase", "--options", '{"maxRounds": 1}', "--content", path, "--games", 3)

    assert report["moves"] < 60
    assert "is content for chase" in rapsheet("simulate", "duel", "--content", path).stderr


def test_without_json_there_is_a_table():
    output = rapsheet("simulate", "duel", "--bots", "greedy,random", "--games", 2).stdout

    assert ["greedy", "2", "100.0%"] in [line.split()[:3] for line in output.splitlines()]


def test_saved_games_are_the_same_games_and_name_their_bots(tmp_path):
    arguments = "duel", "--bots", "greedy,random", "--games", 2

    assert simulate(*arguments, "--save", tmp_path / "new" / "games") == simulate(*arguments)

    seatings = []
    for path in (tmp_path / "new" / "games").iterdir():
        tables = []
        verdict = verify_file(path, observe=lambda _, table, seen=tables: seen.append(table))
        assert (verdict.status.value, verdict.header.game_id) == ("holds", path.stem)
        seatings.append([each.bot for each in tables[-1].seating.seats])
    assert sorted(seatings) == [["greedy", "random"], ["random", "greedy"]]


def test_series_with_one_seed_can_share_a_folder(tmp_path):
    short = "chase", "--options", '{"maxRounds": 1}'
    for series in [
        short,
        short,  # the same game again
        (*short, "--bots", "greedy,random"),
        ("chase", "--options", '{"maxRounds": 2}'),
        ("duel", "--scenario", "first-night"),
    ]:
        simulate(*series, "--games", 1, "--save", tmp_path)

    assert "4 files: 4 hold" in output_of("verify", tmp_path)


def test_saving_loses_no_file(tmp_path):
    arguments = "simulate", "chase", "--options", '{"maxRounds": 1}', "--games", 1, "--save"
    output_of(*arguments, tmp_path)
    [path] = tmp_path.iterdir()
    path.write_text("mine")

    assert "it is no folder" in rapsheet(*arguments, path).stderr
    assert "are kept in" in rapsheet(*arguments, tmp_path).stderr
    assert [each.read_text() for each in (tmp_path / "replaced").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["go"], "No game type 'go'"),
        (["duel", "--bots", "random,genius"], "No bot 'genius'; choose from"),
        (["duel", "--bots", "random"], "Duel has 2 seats"),
        (["chase", "--scenario", "one"], "No scenario 'one'; Chase has none"),
        (["duel", "--options", "{"], "--options: line 1, column 2"),
        (["duel", "--options", '{"shadow": "nobody"}'], "--options: shadow: 'nobody' is not one"),
        (["chase", "--options", '{"max_rounds": 999999}'], "max_rounds"),
    ],
)
def test_a_bad_argument_gets_one_clear_line(arguments, says):
    result = rapsheet("simulate", *arguments)

    assert (result.exit_code, result.stdout) == (2, "")
    assert says in result.stderr
