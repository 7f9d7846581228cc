"""Players' names in the terminal."""

import pytest

from rapsheet.client.cli.console.names import seat_names
from rapsheet.v1.game_pb2 import GameSummary, Seat


def shown(*names):
    seats = [Seat(seat=seat, display_name=name) for seat, name in enumerate(names)]
    return list(seat_names(GameSummary(seats=seats)).values())


@pytest.mark.parametrize(
    "name",
    [
        "Jean\xa0Luc",
        "山田\u3000太郎",
        "क्\u200dष",
        "\U0001f469\u200d\U0001f467",
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\U0001fae8",  # newer than Python 3.11's Unicode
    ],
)
def test_a_name_in_any_script_is_as_typed(name):
    assert shown(name) == [name]


def test_a_name_cannot_reorder_the_text_around_it():
    assert shown("שדה!", "a\u2069\u202eb") == ["\u2068שדה!\u2069", r"a\u2069\u202eb"]


def test_a_name_cannot_pass_for_the_text_around_it():
    assert shown("Red (you)", "-", "Red”, “Blue") == ["“Red (you)”", "“-”", "“Red\\”, “Blue”"]


def test_names_that_look_alike_are_numbered_and_an_invisible_one_is_replaced():
    assert shown("A B", "A\xa0B\u200d", "\u3164") == ["A B #0", "A\xa0B\u200d #1", "Player"]


@pytest.mark.parametrize(
    "name",
    [
        "Strong",
        "Strong (bot)",
        "Strong \uff08bot\uff09",
        "Strong \u2768bot\u2769",
        "Deleted player",
    ],
)
def test_no_person_passes_for_a_bot_or_a_deleted_player(name):
    others = GameSummary(seats=[Seat(bot="strong"), Seat(seat=1, removed=True)])

    assert list(seat_names(others).values()) == ["Strong (bot)", "Deleted player"]
    assert shown(name) == [name if name == "Strong" else f"“{name}”"]
