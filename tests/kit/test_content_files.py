import json
import re

import pytest

from rapsheet.support.content_files import BadContent, read_content_file
from rapsheet.support.plugins import installed_games
from tests.support.commands import rapsheet


@pytest.fixture
def read(tmp_path):
    def read(data):
        path = tmp_path / "content.json"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_content_file(installed_games(), path)

    return read


def starting_file(game_type="duel"):
    return rapsheet("content", "show", game_type).stdout


def duel_file(**changes):
    return json.dumps(json.loads(starting_file()) | changes)


def problems(read, data):
    with pytest.raises(BadContent) as caught:
        read(data)
    return [f"{where}: {what}" for where, what in caught.value.problems]


@pytest.mark.parametrize("name", ["chase", "duel"])
def test_the_starting_file_is_the_built_in_content_pinned_in_full(read, name):
    game_type, content = read(starting_file(name))

    assert game_type is installed_games().newest(name)
    assert content.pinned.name == "printed"
    assert content.pinned.WhichOneof("source") == "full"
    assert game_type.resolve(content.pinned) == game_type.default_content.message


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32"])
def test_a_file_reads_the_same_however_it_was_saved(read, encoding, line_end):
    text = starting_file()

    assert read(text.replace("\n", line_end).encode(encoding)) == read(text)


@pytest.mark.parametrize("name", ["chase", "duel"])
@pytest.mark.parametrize("case", [str.upper, str.title])
def test_letter_case_does_not_matter_in_keys_kinds_and_colours(read, name, case):
    text = starting_file(name)
    shouted = r'"(game_type|kind|colour|building)": "\w+"|"\w+":'

    assert read(re.sub(shouted, lambda found: case(found[0]), text)) == read(text)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("", "the file: is empty"),
        ("[]", "the file: must be an object"),
        ('{\r\n "name": "a",\r\n}', "line 3, column 1: not JSON: remove the comma"),
        ('{\n  // mine\n  "name": "a"}', "line 2, column 3: not JSON: comments are not allowed"),
        ("{\N{LEFT DOUBLE QUOTATION MARK}name", "line 1, column 2: not JSON: use straight"),
        ("```json\n{}\n```", "line 1, column 1: not JSON: remove the ``` lines"),
        (
            '{\n\xa0"name": "a"}',
            "line 2, column 1: not JSON: remove the invisible character U+00A0",
        ),
        ("{}\u200b", "line 1, column 3: not JSON: remove the invisible character U+200B"),
        ('{"name": "a"', "line 1, column 13: not JSON: it ends before"),
        ('{\n"name": "caf\xe9"}'.encode("cp1252"), "line 2: is not UTF-8"),
        ("[" * 40 + "]" * 40, "the file: is nested more than 32"),
        ("[" * 100_000, "the file: is nested more than 32"),
        ("1" * 5000, "the file: has a number with thousands of digits"),
        (" " * 1024**2 + "{}", "the file: is larger than 1 MiB"),
        ('{"name": "a", "name": "b"}', "the file: name is given more than once"),
        ('{"name": "a", "Name": "b"}', "the file: name is given more than once"),
        ("{}", "game_type: is missing"),
        ('{"game_type": "go", "name": "a", "content": {}}', "game_type: 'go' is not one of"),
        ('{"game_type": "duel", "name": "a b", "content": {}}', "name: must be 1 to 64"),
        ('{"game_type": "duel", "name": 7, "content": {}}', "name: must be 1 to 64"),
        ('{"game_type": "duel", "name": "a", "content": []}', "content: must be an object"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_file_is_told_what_is_wrong_and_where(read, data, expected):
    assert problems(read, data)[0].startswith(expected)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"duel"', '"\u200bDuel\xa0"'),
        ('"loot"', '"\uff4c\uff4f\uff4f\uff54"'),
        ('"game_type"', '"game\N{EN DASH}type\u2060"'),
        ('"printed"', '" printed "'),
    ],
)
def test_a_pasted_name_reads_as_the_clean_one(read, clean, typed):
    text = starting_file()

    assert clean in text
    assert read(text.replace(clean, typed)) == read(text)


def test_a_name_may_not_shadow_built_in_content(read):
    name = installed_games().newest("duel").default_content.pinned.name.upper()

    assert problems(read, duel_file(name=name)) == [
        f"name: '{name}' is built into Duel; choose another name"
    ]


def test_content_must_fit_in_a_log(read):
    content = {"scenarios": [{"story": "x" * 300_000}]}

    assert "more than 256 KiB" in problems(read, duel_file(content=content))[0]


def test_every_problem_is_named_at_once(read):
    tiles = '[{"kind": "lute", "count": -1}, {"count": 1, "count": 2}, 3, {"valu": "\\ud800"}]'
    text = f'{{"game_type": "duel", "name": "", "content": {{"bonus": true, "tiles": {tiles}}}}}'

    assert [line.partition(":")[0] for line in problems(read, text)] == [
        "name",
        "content.bonus",
        "content.tiles[0].kind",
        "content.tiles[0].count",
        "content.tiles[1]",
        "content.tiles[2]",
        "content.tiles[3]",
    ]


def test_check_passes_a_good_file_and_gives_the_games_own_verdict_on_a_bad_one(tmp_path):
    path = tmp_path / "mine.json"
    path.write_text(starting_file())
    assert rapsheet("content", "check", path).exit_code == 0

    path.write_text(re.sub(r'"bonus": \d+', '"bonus": 0', starting_file()))
    result = rapsheet("content", "check", path)

    assert result.exit_code == 1
    assert result.stderr.startswith(f"rapsheet: {path}: content.bonus: ")


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_check_names_a_file_that_cannot_be_read(tmp_path, name):
    result = rapsheet("content", "check", tmp_path / name)

    assert result.exit_code == 2
    assert "cannot be read" in result.stderr
