"""An export holds in whatever shape it was saved; any other file gets one line."""

import gzip
import io
import json
import shutil
import subprocess
from functools import cache

import pytest
from hypothesis import strategies as st

from rapsheet.client.audit import verify_file
from rapsheet.client.audit.files import MAX_LINE_CHARS, MAX_UNPACKED_BYTES, parse_lines
from rapsheet.domain.audit.verify import Status
from tests.audit.logs import judge, played
from tests.support.commands import rapsheet
from tests.support.sweeps import for_all


def reordered(text, **layout):
    return "\n".join(json.dumps(json.loads(line), **layout) for line in text.splitlines())


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda text: text.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(lambda text: text.encode("utf-8-sig"), id="BOM"),
        pytest.param(lambda text: text.replace("\n", "\r\n").encode("utf-16"), id="UTF-16"),
        pytest.param(lambda text: text.encode("utf-16-be"), id="UTF-16 without a BOM"),
        pytest.param(lambda text: ("\n" + text.replace("\n", "\n \n\n")).encode(), id="blank"),
        pytest.param(lambda text: reordered(text, sort_keys=True).encode(), id="sorted"),
        pytest.param(lambda text: reordered(text, indent="\t").encode(), id="indented"),
        pytest.param(lambda text: gzip.compress(text.encode()), id="gzip"),
        pytest.param(lambda text: gzip.compress(text.encode("utf-16")), id="gzip of UTF-16"),
    ],
)
def test_an_export_holds_however_it_was_saved_from_a_file_or_standard_input(save, tmp_path):
    data = save(played("chase", commands=20).text())
    (path := tmp_path / "game").write_bytes(data)

    assert rapsheet("verify", path).exit_code == 0
    assert rapsheet("verify", "-", typed=data).exit_code == 0


@pytest.mark.skipif(not shutil.which("jq"), reason="needs jq")
@pytest.mark.parametrize("flags", ["-S", "-cS", "-j", "--tab"])
def test_an_export_holds_after_jq(flags):
    text = played("duel").text().encode()

    rewritten = subprocess.run(["jq", flags, "."], input=text, capture_output=True, check=True)

    assert rapsheet("verify", "-", typed=rewritten.stdout).exit_code == 0


def test_values_that_straddle_the_readers_window_are_read_whole():
    values = [{"filler": "x" * (MAX_LINE_CHARS // 3), "number": number} for number in range(14)]

    assert list(parse_lines(io.BytesIO("\n".join(map(json.dumps, values)).encode()))) == values


HEADER = b'{"format":"rapsheet-export","format_version":1,"game_id":"g","game_type":"duel"}\n'


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "it is empty"),
        (lambda: b"seat,die\n0,6\n", "does not begin with the header"),
        (lambda: b'{"a":1,"a":2}', "does not begin with the header"),
        (lambda: bytes(range(256)), "does not begin with the header"),
        (lambda: b"9" * 10_000, "does not begin with the header"),
        (lambda: b"[" + HEADER + b"]", "a JSON array"),
        (lambda: HEADER.replace(b":1", b":2"), "its format version is 2"),
        (lambda: gzip.compress(HEADER)[:-9], "gzip data is damaged"),
        (lambda: HEADER + b"[" * 100_000, "nests more than 64"),
        (lambda: HEADER + b"[" * 65 + b"]" * 65, "nests more than 64"),
        (lambda: HEADER + b'"' + b"x" * 3 * MAX_LINE_CHARS, "a line of more than"),
        (lambda: HEADER + b'"' + b"x" * MAX_LINE_CHARS + b'"', "a line of more than"),
        (lambda: gzip.compress(HEADER + b"\n" * 3 * MAX_LINE_CHARS), "a line of more than"),
    ],
)
def test_a_file_that_is_no_export_gets_one_line(make, cause):
    result = rapsheet("verify", "-", typed=make())

    [line] = result.output.splitlines()
    assert result.exit_code == 2
    assert cause in line


def test_only_a_gzip_has_a_limit_on_its_whole_size():
    lines = played("chase", commands=20).text().encode().splitlines()
    padding = b"\n" * (MAX_UNPACKED_BYTES // len(lines) + 1)
    padded = padding.join([*lines, b""])

    packed = rapsheet("verify", "-", typed=gzip.compress(padded, compresslevel=1))

    [line] = packed.output.splitlines()
    assert packed.exit_code == 2
    assert "unpacks to more than 67,108,864 bytes" in line
    assert rapsheet("verify", "-", typed=padded).exit_code == 0


def test_a_closed_standard_input_is_named(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)  # as Python leaves it after <&-

    assert verify_file("-").reason == "standard input is closed"


def test_a_missing_file_gets_one_line(tmp_path):
    result = rapsheet("verify", tmp_path / "none")

    assert (result.exit_code, result.output.count("\n")) == (2, 1)
    assert "No such file" in result.output


@pytest.mark.parametrize(
    "edit",
    [
        pytest.param(lambda text: text[: len(text) // 2], id="cut within a line"),
        pytest.param(lambda text: text + text, id="twice"),
        pytest.param(lambda text: text.replace('"hash"', '"hash":"","hash"', 1), id="key twice"),
        pytest.param(lambda text: text.replace('"game_id":"', '"game_id":"\\ud800'), id="odd id"),
    ],
)
def test_a_broken_export_does_not_hold(edit):
    assert rapsheet("verify", "-", typed=edit(played("duel").text())).exit_code == 1


@cache
def short_exports():
    chase = played("chase", commands=8)
    return [chase.text(), chase.running().text(), played("duel", commands=6).text()]


def places(value):
    """Every container in a JSON value, with each of its keys."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def canonical(values):
    return json.dumps(values, sort_keys=True)


def require_failure_if_changed(original, mutated):
    status = judge(parse_lines(io.BytesIO(mutated))).status
    if status in (Status.HOLDS, Status.UNFINISHED):
        before = [json.loads(line) for line in original.splitlines()]
        assert canonical(list(parse_lines(io.BytesIO(mutated)))) == canonical(before)


@for_all(st.integers(0, 2), st.randoms(use_true_random=True), st.binary(max_size=2), examples=400)
def test_changed_bytes_never_pass_and_never_crash(which, random, junk):
    text = short_exports()[which]
    data = bytearray(text.encode())
    at = random.randrange(len(data))
    similar = bytes([data[random.randrange(len(data))]])
    data[at : at + random.choice([0, 1, 1, 1, 50])] = random.choice([junk, similar, similar])

    require_failure_if_changed(text, bytes(data))


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 2**33) | st.just(0.5) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@for_all(st.integers(0, 2), st.randoms(use_true_random=True), JSON_VALUES, examples=400)
def test_changed_values_never_pass_and_never_crash(which, random, value):
    text = short_exports()[which]
    lines = [json.loads(line) for line in text.splitlines()]
    container, key = random.choice(list(places([random.choice(lines)]))[1:])
    match random.choice(["replace", "delete", "add"]):
        case "replace":
            container[key] = value
        case "delete":
            del container[key]
        case _ if isinstance(container, dict):
            container["note"] = value
        case _:
            container.append(value)

    require_failure_if_changed(text, "\n".join(map(json.dumps, lines)).encode())


def test_no_value_of_the_header_the_first_event_or_the_seal_is_free():
    lines = played("chase", commands=3).lines()
    for container, key in places([lines[0], lines[1], lines[-1]]):
        if isinstance(value := container[key], str):
            container[key] = value[:-1] + ("1" if value.endswith("0") else "0")
        elif isinstance(value, int):
            container[key] = value + 1
        else:
            continue
        assert judge(lines).status in (Status.FAILS, Status.UNREADABLE), key
        container[key] = value

    assert judge(lines).status is Status.HOLDS
