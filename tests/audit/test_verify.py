"""What an honest export shows, and each way of cheating that verifying catches."""

from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.domain.audit.verify import Receipt, Status
from rapsheet.domain.catalog import Content
from rapsheet.domain.dice import Seed, below, public_words
from rapsheet.domain.messages import pack
from rapsheet.domain.rules import EVERYTHING, SPECTATOR, Sight, random_bot
from rapsheet.domain.table.entry import Entry, Record
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.envelope_pb2 import Envelope, HiddenPart
from rapsheet.v1.game_pb2 import Seat
from tests.audit.logs import PUBLIC_KEY, Log, failure, judge, played

both_games = pytest.mark.parametrize("name", ["chase", "duel"])


def first_roll(log):
    return log.versions(lambda entry: getattr(entry.payload, "rolled", None))[0]


def first_secret(log):
    return log.versions(lambda entry: entry.record.hidden)[1]


def last_move(log):
    return log.versions(lambda entry: entry.envelope.HasField("command"))[-1]


@both_games
def test_a_finished_game_holds(name):
    log = played(name)

    verdict = judge(log.lines(), public_keys=[PUBLIC_KEY], receipts=[(9, log[9].record.hash)])

    assert verdict.status is Status.HOLDS
    assert verdict.version == verdict.rules_checked_to == len(log)
    assert verdict.draws == len(log.versions(lambda entry: entry.envelope.HasField("draw"))) > 5


def test_a_running_duel_is_checked_against_the_rules_throughout():
    log = played("duel").running()

    verdict = judge(log.lines())

    assert (verdict.status, verdict.rules_checked_to) == (Status.UNFINISHED, len(log))


@pytest.mark.parametrize("sight", [SPECTATOR, Sight(0), Sight(1)])
def test_a_running_chase_is_checked_against_the_rules_up_to_its_first_hidden_draw(sight):
    log = played("chase").running()
    hidden_draw = log.versions(lambda entry: entry.envelope.hidden_draws)[0]

    verdict = judge(log.lines(sight))

    assert (verdict.status, verdict.version) == (Status.UNFINISHED, len(log))
    assert verdict.rules_checked_to == hidden_draw - 1


@pytest.mark.parametrize(
    ("tamper", "bad"),
    [
        pytest.param(lambda lines: lines[9].update(public=lines[9]["public"][4:]), 9, id="changed"),
        pytest.param(lambda lines: lines[9].update(hash=lines[8]["hash"]), 9, id="other hash"),
        pytest.param(lambda lines: lines.pop(9), 9, id="dropped"),
        pytest.param(lambda lines: lines.insert(9, lines[9]), 10, id="doubled"),
        pytest.param(lambda lines: lines.insert(12, lines.pop(9)), 9, id="moved"),
        pytest.param(lambda lines: lines[0].update(game_id="another"), 1, id="other game"),
    ],
)
@both_games
def test_a_touched_event_is_named(name, tamper, bad):
    lines = played(name).lines()
    tamper(lines)

    assert failure(lines)[0] == bad


def test_an_event_changed_with_its_readable_form_breaks_the_chain():
    log = played("chase")
    lines = log.lines()
    forged = log.forge(2, lambda envelope, *_: setattr(envelope, "actor", "player-9")).lines()
    lines[2] = forged[2]

    assert failure(lines) == (2, "its payload is not what the rules give")
    lines[2]["hash"] = log[2].record.hash.hex()
    assert failure(lines) == (2, "its hash does not follow from its bytes and history")


def test_a_readable_form_that_differs_from_its_bytes_is_shown():
    log = played("chase")
    lines, version = log.lines(), first_roll(log)
    [die] = log[version].payload.rolled
    lines[version]["readable"]["payload"]["rolled"] = [die % 6 + 1]

    assert judge(lines).failure.as_json() == {
        "version": version,
        "what": "readable.payload.rolled[0] differs from its bytes",
        "expected": str(die),
        "found": str(die % 6 + 1),
    }


def test_true_does_not_pass_for_one():
    lines = played("chase").lines()
    lines[1]["readable"]["version"] = True

    assert failure(lines) == (1, "readable.version differs from its bytes")


def test_a_cut_off_log_does_not_hold_with_its_seal_or_without():
    lines = played("chase").lines()

    assert failure(lines[:21]) == (21, "the file is cut off")
    assert failure(lines[:-1]) == (None, "the file is cut off")
    assert failure([*lines[:21], lines[-1]]) == (21, "it is missing")


def test_a_log_that_was_cut_and_sealed_afresh_does_not_hold():
    log = played("chase")
    shorter, mid_command = log.up_to(20), Log(log.header, log.entries[: log.first(pb.GameStarted)])

    assert failure(shorter.lines(EVERYTHING)) == (len(shorter) + 1, "it is missing")
    assert failure(mid_command.lines()) == (len(mid_command) + 1, "it is missing")
    receipts = [Receipt(len(log), log[len(log)].record.hash)]
    assert failure(shorter.lines(), receipts=receipts) == (len(shorter) + 1, "it is missing")


@pytest.mark.parametrize("finished", [True, False])
def test_an_illegal_move_is_caught_in_a_log_hashed_and_sealed_afresh(finished):
    log = played("chase")
    version = log.first(chase.CarDriven)

    def stay_put(envelope, driven, _):
        driven.route[1:] = driven.route[:1]
        envelope.command.CopyFrom(pack(chase.Drive(destination=driven.route[0])))

    forged = log.forge(version, stay_put)
    found = judge((forged if finished else forged.running()).lines()).failure

    assert (found.version, found.what) == (version, "the rules refuse its command")
    assert found.found.startswith("Rule C")


def test_a_legal_move_with_a_false_outcome_is_caught():
    log = played("chase")
    version = log.first(chase.CarDriven)

    forged = log.forge(version, lambda _, driven, __: driven.route.append("nowhere"))

    assert failure(forged.lines()) == (version, "its payload is not what the rules give")


def test_a_move_out_of_turn_is_caught_in_a_running_duel():
    log = played("duel").running()
    version = last_move(log)
    rival = {"player-0": "player-1", "player-1": "player-0"}[log[version].envelope.actor]

    forged = log.forge(version, lambda envelope, *_: setattr(envelope, "actor", rival))

    assert failure(forged.lines()) == (version, "the rules refuse its command")


def test_a_game_without_secret_moves_cannot_hide_one_to_escape_the_rules():
    log = played("duel").running()
    record, envelope, payload = log[version := last_move(log)]
    envelope = Envelope.FromString(record.public)
    envelope.ClearField("command")
    envelope.audiences.add()
    hiding = Record(envelope.SerializeToString(), [HiddenPart(digest=bytes(32))], b"")

    forged = log.replace(version, Entry(hiding, envelope, payload))

    assert failure(forged.lines()) == (version, "no command caused it")


def load_the_die(envelope, rolled, _):
    rolled.rolled[0] = rolled.rolled[0] % 6 + 1


def load_the_draw(envelope, rolled, _):
    load_the_die(envelope, rolled, _)
    envelope.draw.outcomes[0] = rolled.rolled[0] - 1


def swap_the_nonce(envelope, *_):
    envelope.draw.nonce = bytes(32)


def drop_the_draw(envelope, *_):
    envelope.ClearField("draw")


def shave_the_die(envelope, *_):
    envelope.draw.bounds[0] = 3


@pytest.mark.parametrize(
    ("cheat", "what"),
    [
        (load_the_die, "its dice are not those of its draw"),
        (load_the_draw, "its draw does not follow from its nonce"),
        (swap_the_nonce, "its nonce is not the one committed to"),
        (drop_the_draw, "its dice are not those of its draw"),
        (shave_the_die, "its dice lack six faces"),
    ],
)
@both_games
def test_a_loaded_die_is_caught_in_a_log_hashed_and_sealed_afresh(name, cheat, what):
    log = played(name)
    version = log.versions(lambda entry: getattr(entry.payload, "rolled", None))[-3]

    forged = log.forge(version, cheat)

    assert failure(forged.lines()) == failure(forged.running().lines()) == (version, what)


def test_a_nonce_that_was_picked_shows_once_the_seed_opens():
    log = played("chase")
    version = log.versions(lambda entry: entry.envelope.HasField("draw"))[-1]
    picked = Seed(log.header.game_id, b"chosen").commitment(log[version].envelope.draw.number + 1)

    forged = log.forge(version, lambda e, *_: setattr(e.draw, "next_commitment", picked))

    assert judge(forged.running().lines()).status is Status.UNFINISHED
    what = "it commits to a nonce that is not from the game's seed"
    assert failure(forged.lines()) == (version, what)


def test_every_client_seed_goes_into_the_dice():
    log = played("chase")
    draw = log[first_roll(log)].envelope.draw
    seeds = [log[2].payload.client_seed, log[3].payload.client_seed]

    def word(seeds):
        return below(2**31, public_words(log.header.game_id, draw.number, draw.nonce, seeds))

    assert len({word(seeds), word([seeds[0], b""]), word([b"", seeds[1]]), word(seeds[::-1])}) == 4


def test_a_false_seed_is_caught_with_its_digest_renewed_or_not():
    log = played("chase")
    forged = log.forge(1, lambda _, __, secrets: setattr(secrets[0], "seed", bytes(32))).lines()
    lines = log.lines()
    lines[1]["hidden"][0]["data"] = forged[1]["hidden"][0]["data"]

    assert failure(lines) == (1, "a hidden part is not the one committed to")
    assert failure(forged) == (1, "it commits to a nonce that is not from the game's seed")


def test_a_stacked_hidden_card_is_caught_at_the_end():
    log = played("chase")
    version = first_secret(log)

    forged = log.forge(version, lambda _, __, secrets: setattr(secrets[0].card, "steps", 9))

    assert failure(forged.lines()) == (version, "a hidden part is not what the rules give")


@pytest.mark.parametrize("sight", [SPECTATOR, Sight(0)])
def test_a_finished_game_may_not_withhold_its_seed(sight):
    assert failure(played("chase").lines(sight))[0] == 1


def test_a_finished_game_may_not_withhold_a_card():
    log = played("chase")
    lines, version = log.lines(), first_secret(log)
    lines[version] = log.lines(SPECTATOR)[version]

    assert failure(lines) == (version, "a hidden part is withheld, though the game is over")


def test_an_event_that_breaks_the_fold_fails_the_log():
    log = played("chase").running()
    version = log.versions(lambda entry: isinstance(entry.payload, chase.CarDriven))[-1]

    forged = log.forge(version, lambda _, driven, __: driven.ClearField("route"))

    assert failure(forged.lines()) == (version, "the rules cannot follow it")


def test_another_serialisation_of_the_same_event_holds():
    log = played("chase")
    record, _, driven = log[version := log.first(chase.CarDriven)]
    envelope = Envelope.FromString(record.public)
    envelope.payload.value = chase.CarDriven(seat=5).SerializeToString() + envelope.payload.value
    envelope.payload.value += bytes([8, driven.seat])  # of a repeated scalar, the last counts
    public = Envelope(version=99).SerializeToString() + envelope.SerializeToString()

    rewritten = log.replace(version, Entry(Record(public, [], b""), envelope, driven))

    assert judge(rewritten.lines()).status is Status.HOLDS


@pytest.mark.parametrize("in_payload", [True, False])
def test_a_field_that_the_rules_did_not_write_fails(in_payload):
    def smuggle(envelope, payload, _):
        (payload if in_payload else envelope).MergeFromString(b"\xf8\x07\x01")

    assert failure(played("chase").forge(7, smuggle).lines())[0] == 7


def test_another_games_seal_does_not_hold():
    lines, other = played("chase").lines(), played("chase", seed=2).lines()[-1]

    assert failure([*lines[:-1], other]) == (None, "the seal is another game's")
    lines[-1]["seal"]["signature"] = other["seal"]["signature"]
    assert failure(lines) == (None, "the seal's signature is false")


def test_the_seal_of_another_history_does_not_hold():
    log = played("chase")
    later = log.forge(len(log), lambda e, *_: setattr(e, "unix_millis", e.unix_millis + 1))

    assert failure([*later.lines()[:-1], log.lines()[-1]]) == (
        None,
        "the seal is for another history",
    )


def test_a_strangers_seal_holds_only_while_no_key_is_trusted():
    lines = played("chase").lines(key=Ed25519PrivateKey.generate())

    assert judge(lines).status is Status.HOLDS
    assert failure(lines, public_keys=[PUBLIC_KEY])[1] == "the seal is not by a key that you trust"


def test_a_history_that_holds_by_itself_fails_against_a_receipt():
    log = played("chase")
    end = len(log)
    rewritten = log.forge(end, lambda e, *_: setattr(e, "unix_millis", e.unix_millis + 1)).lines()

    assert judge(rewritten).status is Status.HOLDS
    assert failure(rewritten, receipts=[Receipt(end, log[end].record.hash)]) == (
        end,
        "the history up to here contradicts your receipt",
    )


def test_rules_that_are_not_installed_give_no_verdict():
    forged = played("chase").forge(1, lambda _, created, __: setattr(created, "rules_version", 99))

    verdict = judge(forged.lines())

    assert verdict.status is Status.UNREADABLE
    assert "version 99 of the rules of 'chase'" in verdict.reason


@pytest.mark.parametrize(
    ("payload", "status"),
    [(Seat(seat=1), Status.UNREADABLE), (chase.View(round=1), Status.FAILS)],
)
def test_an_unknown_event_may_be_a_later_releases_only_if_all_games_share_it(payload, status):
    log = played("chase")
    envelope = Envelope.FromString(log[7].record.public)
    envelope.payload.CopyFrom(pack(payload))

    forged = log.replace(7, Entry(Record(envelope.SerializeToString(), [], b""), envelope, payload))

    assert judge(forged.lines()).status is status


def test_a_scenario_and_an_operators_own_content_hold_while_running_and_at_the_end():
    duel = installed_games().newest("duel")
    standard = duel.default_content.message
    own = Content(standard, pb.PinnedContent(name="ours", full=pack(standard)))

    for terms in Terms(scenario=duel.rules.scenarios(standard)[0].id), Terms(content=own):
        log = Log.of(list(simulate(duel, terms, [random_bot] * 2, Random(1))))

        assert judge(log.lines()).status is Status.HOLDS
        assert judge(log.running().lines()).rules_checked_to == len(log.running())
