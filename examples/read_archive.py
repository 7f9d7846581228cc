"""Lists an archived game's events without rapsheet. Usage: python read_archive.py FILE"""

import gzip
import hashlib
import sys


def fields(data):
    """The bytes of a protobuf message's length-delimited fields, by field number."""
    found, at = {}, 0

    def varint():
        nonlocal at
        value = shift = 0
        while True:
            byte, at = data[at], at + 1
            value, shift = value | (byte & 127) << shift, shift + 7
            if byte < 128:
                return value

    while at < len(data):
        tag, value = varint(), varint()  # these messages have only the wire types 0 and 2
        if tag & 7 == 2:
            found.setdefault(tag >> 3, []).append(data[at : at + value])
            at += value
    return found


with gzip.open(sys.argv[1]) as file:
    header, _, message = file.read().partition(b"\n")
assert header == b"rapsheet-archive game 1"
game, head = fields(message), b""
for version, event in enumerate(map(fields, game[2]), start=1):
    digests = [fields(part)[1][0] for part in event.get(2, [])]
    parts = [b"rapsheet/1/event", game[1][0], head, event[1][0], *digests]
    head = hashlib.sha256(b"".join(len(p).to_bytes(4, "big") + p for p in parts)).digest()
    type_url = fields(fields(event[1][0])[4][0])[1][0]
    print(version, head.hex(), type_url.decode().rpartition("/")[2])
assert head == game[3][0]
