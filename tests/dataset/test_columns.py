"""The columns of events that no built-in game has, but a plug-in may."""

import json
from datetime import datetime
from importlib.resources import files
from types import SimpleNamespace

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.json_format import ParseDict
from google.protobuf.message_factory import GetMessages
from grpc_tools import protoc

from rapsheet.client.cli.dataset.columns import distinct
from rapsheet.client.cli.dataset.csv_writer import CsvWriter, cell
from rapsheet.client.cli.dataset.parquet_writer import ParquetWriter
from rapsheet.client.cli.dataset.tables import Layout
from tests.dataset.tables import csv_rows, parquet_rows

PROTO = """
syntax = "proto3";
import "google/protobuf/duration.proto";
import "google/protobuf/timestamp.proto";

enum Suit { SUIT_UNSPECIFIED = 0; SUIT_HEARTS = 1; }
message Card { Suit suit = 1; sint32 rank = 2; }
message Tree { repeated Tree branches = 1; uint32 height = 2; }
message Nothing {}
message Joined {}
message Odd {
  uint32 seat = 1;
  optional uint32 rival = 2;
  sint32 version = 3;
  Card card = 4;
  string card_suit = 5;
  repeated Card hand = 6;
  map<uint32, Card> tricks = 7;
  Tree tree = 8;
  oneof choice { Nothing passed = 9; double bid = 10; }
  repeated Nothing ticks = 11;
  bytes data = 12;
  uint64 large = 13;
  google.protobuf.Timestamp at = 14;
  google.protobuf.Duration took = 15;
  repeated Suit suits = 16;
}
"""
FULL = {
    "rival": 0,
    "version": -3,
    "card": {},
    "card_suit": "-3",
    "hand": [{"suit": "SUIT_HEARTS", "rank": -1}],
    "tricks": {"0": {}},
    "tree": {"branches": [{}]},
    "passed": {},
    "ticks": [{}],
    "data": "AP8=",
    "large": str(2**64 - 1),
    "at": "2030-01-02T03:04:05.006Z",
    "took": "1.5s",
    "suits": [0, 7],
}


@pytest.fixture(scope="module")
def types(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    (folder / "odd.proto").write_text(PROTO)
    includes = f"-I{folder}", f"-I{files('grpc_tools') / '_proto'}"
    assert not protoc.main(["", *includes, "--include_imports", f"-o{folder}/set", "odd.proto"])
    return GetMessages(FileDescriptorSet.FromString((folder / "set").read_bytes()).file)


def layout_of(*games):
    rules = [SimpleNamespace(name=name, event_types=events) for name, events in games]
    return Layout(SimpleNamespace(game_types=[SimpleNamespace(rules=each) for each in rules]))


def write_empty_and_full(writer, odd):
    layout = layout_of(("my", [odd]))
    name, readers, _ = layout.table_of("my", odd)
    events = odd(), ParseDict(FULL, odd())
    rows = [("id", 1, False, *(read(event) for read in readers)) for event in events]
    writer.write(name, layout.columns[name], rows)
    writer.close()


def test_each_kind_of_field_has_a_typed_column(types, tmp_path):
    write_empty_and_full(ParquetWriter(tmp_path), types["Odd"])

    empty, full = parquet_rows(tmp_path, "my_odd")

    assert {name: (empty[name], full[name]) for name in [*full][3:]} == {
        "seat": (0, 0),
        "rival": (None, 0),
        "version_2": (0, -3),
        "card_suit": (None, "SUIT_UNSPECIFIED"),
        "card_rank": (None, 0),
        "card_suit_2": ("", "-3"),
        "hand": ([], [{"suit": "SUIT_HEARTS", "rank": -1}]),
        "tricks": ({}, {0: {"suit": "SUIT_UNSPECIFIED", "rank": 0}}),
        "tree_branches": (None, ['{"branches": [], "height": 0}']),
        "tree_height": (None, 0),
        "passed": (None, True),
        "bid": (None, None),
        "ticks": ([], [True]),
        "data": ("", "00ff"),
        "large": (0, 2**64 - 1),
        "at": (None, datetime(2030, 1, 2, 3, 4, 5, 6000)),
        "took": (None, 1.5),
        "suits": ([], ["SUIT_UNSPECIFIED", "7"]),
    }


def test_in_a_csv_numbers_stay_numbers_and_lists_are_json(types, tmp_path):
    write_empty_and_full(CsvWriter(tmp_path), types["Odd"])

    empty, full = csv_rows(tmp_path, "my_odd")

    assert (empty["seat"], empty["rival"], empty["hand"]) == ("0", "", "[]")
    assert (full["version_2"], full["card_suit_2"]) == ("-3", "'-3")
    assert (full["passed"], full["at"]) == ("true", "2030-01-02 03:04:05.006")
    assert json.loads(full["hand"]) == FULL["hand"]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-A1", "@A1", "\tx", "\rx", "  =1", "\uff1d1"])
def test_text_that_starts_like_a_formula_gets_an_apostrophe(text):
    assert cell(text) == f"'{text}"


def test_so_does_what_a_semicolon_or_a_line_break_would_split_off():
    assert cell('a;=1;"@b\n-c') == "a;'=1;'\"@b\n'-c"
    assert cell("high-street; a=b, Zoë") == "high-street; a=b, Zoë"


def test_tables_get_names_of_their_own_that_are_safe_for_files(types):
    joined = types["Joined"]

    layout = layout_of(("player", [joined]), ("player", [joined]), ("../My Game", [joined]))

    assert [*layout.columns][-2:] == ["player_joined_2", "my_game_joined"]
    assert "player_id" in layout.columns["player_joined"]


def test_a_numbered_name_takes_no_other_field_s():
    assert distinct(["a", "A", "a_2", "a"]) == ["a", "A_3", "a_2", "a_4"]
