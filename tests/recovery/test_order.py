from rapsheet.service.ledger.sequencer import in_old_order
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry


def order(by_time, *places):
    entries = [StoredLedgerEntry(game_id=each) for each in by_time]
    return "".join(entry.game_id for entry in in_old_order(entries, places))


def test_a_known_index_beats_the_time_of_ending_and_other_games_stay():
    assert order("abcd", {"a": 7, "c": 5, "d": 9}) == "cbad"


def test_indexes_of_different_origins_are_not_compared():
    assert order("abcd", {"a": 51, "b": 50}, {"c": 2, "d": 1}) == "badc"
