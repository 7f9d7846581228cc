"""Every field of every call is refused for its length before anything else is done with it."""

import json
import re
from base64 import b64decode

import pytest
from google.protobuf.descriptor import FieldDescriptor

from rapsheet.service.api.admission.lengths import COUNT_REASONS, REASONS
from rapsheet.service.players.display_names import DisplayNames
from tests.frontends.wire import GAMES, post, refusal
from tests.support.api import ENDPOINTS, refused

COSTLY = "\ufdfa" * 20_000  # each is 18 characters once it is normalised
TEXTS = {FieldDescriptor.TYPE_STRING: COSTLY, FieldDescriptor.TYPE_BYTES: COSTLY.encode()}
EMPTY = {kind: text[:0] for kind, text in TEXTS.items()}


def oversized(descriptor):
    """Yields the path of each string and list in a message, and fields that make it too long."""
    for field in descriptor.fields:
        name, inner = field.name, field.message_type
        if field.full_name == "google.protobuf.Any.value":
            continue
        if inner and inner.GetOptions().map_entry:
            many = dict.fromkeys(map(str, range(2000)), "")
            for kind, value in ("key", {COSTLY: ""}), ("value", {"": COSTLY}), ("count", many):
                yield f"{kind} of.{name}", {name: value}
            continue
        found = [(f"{name}.{path}", value) for path, value in oversized(inner)] if inner else []
        for path, value in [*found, *[(name, TEXTS.get(field.type))] * (field.type in TEXTS)]:
            yield path, {name: [value] if field.is_repeated else value}
        if field.is_repeated:
            yield f"count of.{name}", {name: [{} if inner else EMPTY.get(field.type, 0)] * 2000}


@pytest.mark.parametrize("endpoint", ENDPOINTS.values(), ids=ENDPOINTS)
def test_a_long_field_is_refused_first_even_without_a_token(api, endpoint):
    for path, fields in oversized(endpoint.request_type.DESCRIPTOR):
        request = endpoint.request_type(**fields)
        name, reasons = path.rpartition(".")[2], COUNT_REASONS if "count of" in path else REASONS

        with refused("INVALID_ARGUMENT", reasons.get(name, "TOO_LONG")) as found:
            answer = getattr(api, endpoint.name)(
                iter([request]) if endpoint.streams_requests else request
            )
            next(answer)

        assert found.metadata["field"] == name


def test_json_is_refused_for_its_length_too(server):
    long = json.dumps({"gameType": "duel", "content": COSTLY}, ensure_ascii=False).encode()
    many = {"opponents": [""] * 10_000}

    assert refusal(post(server, GAMES + "DescribeGameType", long))[1] == "TOO_LONG"
    assert refusal(post(server, GAMES + "CreateGame", many))[1] == "TOO_LARGE"


def test_the_most_freshness_tokens_fit_into_json(server):
    query = {"freshnessTokens": ["0.0"] * 1024, "labels": dict.fromkeys("abcdefgh", "x")}

    assert post(server, "/rapsheet.v1.QueryService/ListGames", query).status == 200


def test_a_long_name_claim_is_cut_before_it_is_read():
    claims = {"name": "Red " * 200 + "red@example.com"}

    assert DisplayNames(7, []).from_claims(claims, ["name"]) == "Red Red"


def test_grpc_web_text_in_thousands_of_strings_is_refused_undecoded(server):
    response = post(server, GAMES + "GetServerInfo", b"AA==" * 20_000, "application/grpc-web-text")

    assert b"fewer" in b"".join(b64decode(each) for each in re.findall(b"[^=]+=*", response.body))
