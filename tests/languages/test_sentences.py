"""The German of the table and both games, without a server."""

import pickle
from random import Random

import pytest

from rapsheet.domain.catalog import TABLE_EVENT_TYPES
from rapsheet.domain.chase import Chase
from rapsheet.domain.chase.names import name_space
from rapsheet.domain.duel import Duel
from rapsheet.domain.language import Text, choose_language, translate
from rapsheet.domain.refusal import RuleError
from rapsheet.domain.rules import EVERYTHING, Setup, encode_offers, offer, random_bot
from rapsheet.domain.table import results
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.domain.table.show.descriptions import describe, describe_result
from rapsheet.domain.table.show.games import show_event, show_game
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.games.duel.v1 import duel_pb2 as duel
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import table_pb2 as table
from rapsheet.v1.game_pb2 import ON_EXPIRY_BOT, Clock, Result
from tests.languages.english import english_in

CLOCK = Clock(
    per_turn={"seconds": 1, "nanos": 500_000_000},
    bank={"seconds": 172_800},
    on_expiry=ON_EXPIRY_BOT,
    bot="strong",
)
BLUE_LIGHT = {"kind": chase.CARD_KIND_BLUE_LIGHT, "steps": 2}


def german(event):
    rules = Duel() if type(event) in Duel.event_types else Chase()
    return translate(describe(event, rules), "de")


@pytest.mark.parametrize("tag", ["de", "DE", "de-DE", "de_AT", " de ", "de_CH.UTF-8"])
def test_german_has_many_tags(tag):
    assert choose_language(tag) == "de"


@pytest.mark.parametrize("tag", [None, "", "en-GB", "xx", "den", "../de", "-", "x" * 9999])
def test_any_other_tag_is_english(tag):
    assert choose_language(tag) == "en"


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (chase.CarDriven(route=["red-bank"]), "Seat 0 fährt zur roten Bank."),
        (
            chase.CarDriven(route=["white-museum"], card=BLUE_LIGHT),
            "Seat 0 fährt mit einer Blaulicht-Karte +2 zum weißen Museum.",
        ),
        (chase.CarDriven(route=["old-mill"]), "Seat 0 fährt zum Feld Old Mill."),
        (chase.BarrierPlaced(space="park-lane-3"), "Seat 0 setzt im Parkweg 3 eine Sperre."),
        (chase.EdeEscaped(rounds=1), "Nach 1 Runde entkommt Ede endgültig."),
        (chase.EdeEscaped(rounds=2), "Nach 2 Runden entkommt Ede endgültig."),
        (
            duel.HeadStartGiven(head_start={"points": 5, "potions": 1, "henchmen": [5, 5]}),
            "Seat 0 beginnt mit 5 Punkten, 1 zusätzlichen Zaubertrank "
            "und 2 Handlangern in Stadtteil 5.",
        ),
        (
            duel.DistrictSettled(
                district=2, pieces=[0, 3, 1], ranking=[duel.PARTY_SEAT_1, duel.PARTY_POLICE]
            ),
            "Stadtteil 2 geht an Seat 1 mit 3, vor der Polizei mit 1.",
        ),
        (table.BotAdded(seat=1, bot="strong"), "Ein starker Bot tritt der Partie bei."),
        (
            table.SeatReplaced(seat=1, bot="greedy"),
            "Ein Betreiber ersetzt Seat 1 durch einen gierigen Bot.",
        ),
        (
            table.TermsSet(clock=CLOCK),
            "Die Bedingungen: 1,5 s je Zug frei, 2 Tage Zeitreserve, danach ein starker Bot.",
        ),
    ],
)
def test_a_sentence_has_the_right_gender_case_and_number(event, sentence):
    assert german(event) == sentence


def test_every_space_of_the_city_has_a_german_name_and_its_prepositions():
    for space in installed_games().newest("chase").default_content.message.spaces:
        name = name_space(space.id)
        plain, to, at = (name.worded("de", form) for form in ("", "to", "at"))
        assert plain != name
        assert to.startswith("zu")
        assert at.split()[0] in {"an", "am", "in", "im", "bei"}


@pytest.mark.parametrize("kind", sorted(TABLE_EVENT_TYPES - {table.GameFinished}, key=str))
def test_every_event_of_the_table_has_a_german_sentence(kind):
    assert isinstance(describe(kind(), Duel()), Text)
    assert not english_in(german(kind()))


@pytest.mark.parametrize(
    ("stored", "sentence"),
    [
        (
            "Seat 1 arrests Ede at the green museum, and wins.",
            "Seat 1 verhaftet Ede am grünen Museum und gewinnt.",
        ),
        (
            "Seat 0 arrests Ede at Old Mill, and wins.",
            "Seat 0 verhaftet Ede auf dem Feld Old Mill und gewinnt.",
        ),
        ("Seat 2 did not join in time.", "Seat 2 ist nicht rechtzeitig beigetreten."),
        (
            "Seat 0, seat 1 and seat 3 did not join in time.",
            "Seat 0, Seat 1 und Seat 3 sind nicht rechtzeitig beigetreten.",
        ),
        (
            "An operator voided the game: Nobody wins. {note}|to=",
            "Ein Betreiber hat die Partie annulliert: Nobody wins. {note}|to=",
        ),
        ("A sentence of another version.", "A sentence of another version."),
    ],
)
def test_a_stored_result_is_worded_from_its_english_sentence(stored, sentence):
    described = describe_result(Result(description=stored), Chase())

    assert (described, translate(described, "de")) == (stored, sentence)


def test_every_result_of_the_table_and_of_duel_is_worded():
    ties = [
        "Seat 1 wins a tie at 19 points with the lower wanted level, 12 to 17.",
        "A draw: both have 12 points and a wanted level of 9.",
    ]
    for stored in [*ties, *(each.format(seat=1, note="1") for each in results.SENTENCES)]:
        sentence = translate(describe_result(Result(description=stored), Duel()), "de")
        assert sentence != stored
        assert not english_in(sentence)


@pytest.mark.parametrize("shadow", duel.Shadow.values()[1:])
def test_no_english_shows_with_any_shadow_or_potion(shadow):
    game_type = installed_games().newest("duel")
    options = duel.Options(shadow=shadow, recipe=shadow % 9 + 1)
    setup = Setup(2, options, game_type.default_content.message)
    lines = set()

    for _, entries, after in simulate(
        game_type, Terms(options=options), [random_bot] * 2, Random(shadow)
    ):
        player = after.on_turn.player_id if after.on_turn else ""
        game = show_game(after, player, EVERYTHING, {}, "de")
        events = [show_event(entry, after.rules, EVERYTHING, "de") for entry in entries]
        lines |= {each.description for each in (*events, *game.legal_moves, game.result)}
        if after.state and after.version % 5 == 0:
            drawing = after.rules.draw(setup, after.rules.view(after.state, EVERYTHING))
            lines |= set(translate(drawing, "de").splitlines())

    assert len(lines) > 100
    assert not english_in(*lines)


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (
            duel.Reinforced(seat=1, district=4, party=duel.PARTY_SEAT_1, count=1),
            "Seat 1 adds a henchman of their own to district 4.",
        ),
        (
            duel.Reinforced(seat=1, district=4, party=duel.PARTY_SEAT_0, count=1),
            "Seat 1 adds a henchman of seat 0 to district 4.",
        ),
        (
            duel.PieceRemoved(seat=0, district=4, party=duel.PARTY_SEAT_0),
            "Seat 0 removes a henchman of their own from district 4.",
        ),
        (table.BotAdded(seat=1, bot="strong"), "A strong bot joins the game."),
    ],
)
def test_no_sentence_names_a_player_twice(event, sentence):
    assert describe(event, Duel()) == sentence


def test_plain_strings_of_a_plug_in_stay_as_they_are():
    made = offer(chase.Stay(), "Place no barrier")

    assert encode_offers([made], "de") == made.encoded
    assert RuleError("3", "roll first").translated("de").message == "Regel 3: roll first."


def test_a_text_crosses_to_another_process_as_english():
    assert pickle.loads(pickle.dumps(Duel.title)) == "Duel"
