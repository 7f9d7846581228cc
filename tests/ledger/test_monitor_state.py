"""A monitor's state that cannot be used is named, left alone, and never blamed on the server."""

import json
import re

import pytest

from tests.ledger.scenes import monitor, proof_of, rated_game
from tests.support.api import Api
from tests.support.commands import rapsheet
from tests.support.servers import Server


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    """A server with one rated game, and the text of a monitor's state of it."""
    state = tmp_path_factory.mktemp("monitor") / "state.json"
    with Server() as server, Api(server.address) as api:
        proof_of(api, rated_game(api.guest(), api.guest()).game.id)
        assert monitor(server.address, state)[0] == 0
        yield server.address, state.read_text()


def with_mu(value):
    return lambda text: re.sub(r"27\.\d+", value, text)


def with_field(name, value):
    return lambda text: json.dumps(json.loads(text) | {name: value})


@pytest.mark.parametrize(
    "damage",
    [
        *map(with_mu, ["Infinity", "NaN", "1e999", "1e300", "null", '"nan"', "28"]),
        lambda text: text.replace('"duel"', '"Duel"'),
        lambda text: re.sub(r"8\.0\d+", "0", text),
        lambda text: text[:-20],
        lambda text: text + text,
        lambda text: "[" * 100_000,
        lambda text: text.replace("\\n1\\n", "\\n2\\n"),
        with_field("checked", float("inf")),
        with_field("checked", -1),
        with_field("checkpoint", None),
        with_field("frontier", ["00" * 32]),
        with_field("frontier", ["00"]),
        with_field("games", {"a": [0, 2**40, "00" * 32]}),
        with_field("games", {"no id": [0, 1, "00" * 32]}),
        with_field("format_version", 3),
    ],
)
def test_a_damaged_state_is_named(watched, tmp_path, damage):
    address, text = watched
    (state := tmp_path / "state.json").write_text(damage(text))

    done = rapsheet("monitor", "--server", address, "--state", state)

    [line] = done.output.splitlines()
    assert (done.exit_code, f"{state} is no state" in line) == (2, True)
    assert state.read_text() == damage(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-8"])
def test_a_state_that_an_editor_has_saved_still_counts(watched, tmp_path, encoding):
    address, text = watched
    edited = json.dumps(
        json.loads(text, parse_int=float), indent=2, sort_keys=True, ensure_ascii=False
    )
    (state := tmp_path / "state.json").write_text(edited, encoding, newline="\r\n")

    code, report = monitor(address, state)

    assert (code, report["previous_size"], report["games_verified"]) == (0, 1, 0)


def test_an_empty_state_is_a_first_run_and_says_so(watched, tmp_path):
    (state := tmp_path / "state.json").touch()

    code, report = monitor(watched[0], state)

    assert (code, report["notes"]) == (0, [f"{state} is empty, so this is a first run."])
