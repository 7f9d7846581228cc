"""The Merkle tree of RFC 6962: its hashes, and its inclusion and consistency proofs.

A proof is the hashes of some spans of leaves, and each span is made of a few perfect subtrees. So
whoever stores the hashes of those can prove anything without reading the leaves.
"""

from collections.abc import Sequence
from functools import reduce
from hashlib import sha256
from typing import NamedTuple

HASH_BYTES = 32
EMPTY_ROOT = sha256().digest()


class Span(NamedTuple):
    """The leaves from `start` up to, but without, `end`."""

    start: int
    end: int


class Subtree(NamedTuple):
    """The perfect subtree of `2**height` leaves that ends with the leaf at index `last`."""

    last: int
    height: int


def leaf_hash(leaf: bytes) -> bytes:
    return sha256(b"\x00" + leaf).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


def subtrees_of(span: Span) -> list[Subtree]:
    """The perfect subtrees that make up a node of the tree, from left to right."""
    start, found = span.start, []
    while start < span.end:
        height = (span.end - start).bit_length() - 1
        start += 1 << height
        found.append(Subtree(start - 1, height))
    return found


def join(hashes: Sequence[bytes]) -> bytes:
    """A span's hash, from the hashes of its `subtrees_of`."""
    if not hashes:
        return EMPTY_ROOT
    return reduce(lambda right, left: node_hash(left, right), reversed(hashes))


def inclusion_spans(index: int, size: int) -> list[Span]:
    """The spans whose hashes prove a leaf, from its sibling upward."""
    start, end, spans = 0, size, []
    while end - start > 1:
        middle = _split(start, end)
        spans.append(Span(middle, end) if index < middle else Span(start, middle))
        start, end = (start, middle) if index < middle else (middle, end)
    return spans[::-1]


def consistency_spans(old_size: int, new_size: int) -> list[Span]:
    """The spans whose hashes prove that the larger tree extends the smaller."""
    if not 0 < old_size < new_size:
        return []
    start, end, spans = 0, new_size, []
    while end != old_size:
        middle = _split(start, end)
        spans.append(Span(middle, end) if old_size <= middle else Span(start, middle))
        start, end = (start, middle) if old_size <= middle else (middle, end)
    if start:  # a span that starts at 0 is the old tree, whose root the verifier has
        spans.append(Span(start, end))
    return spans[::-1]


def is_included(leaf: bytes, index: int, size: int, root: bytes, proof: Sequence[bytes]) -> bool:
    spans = inclusion_spans(index, size)
    if not 0 <= index < size or not _fits(proof, spans):
        return False
    found = leaf_hash(leaf)
    for span, other in zip(spans, proof, strict=True):
        found = node_hash(other, found) if span.end <= index else node_hash(found, other)
    return found == root


def is_consistent(
    old_size: int, old_root: bytes, new_size: int, new_root: bytes, proof: Sequence[bytes]
) -> bool:
    """Whether the new tree is the old one, with or without more leaves after it."""
    spans = consistency_spans(old_size, new_size)
    if old_size > new_size or not _fits(proof, spans):
        return False
    if not spans:
        empty_is_right = bool(old_size) or old_root == EMPTY_ROOT
        return empty_is_right and (old_size < new_size or old_root == new_root)
    steps = list(zip(spans, proof, strict=True))
    old = new = steps.pop(0)[1] if spans[0].end == old_size else old_root
    for span, other in steps:
        if span.end <= old_size:
            old, new = node_hash(other, old), node_hash(other, new)
        else:
            new = node_hash(new, other)
    return (old, new) == (old_root, new_root)


class Frontier:
    """The hashes of a tree's perfect subtrees: all that it takes to append, and to get the root."""

    def __init__(self, size: int = 0, hashes: Sequence[bytes] = ()) -> None:
        self.size = size
        self.hashes = list(hashes)

    @property
    def root(self) -> bytes:
        return join(self.hashes)

    def copy(self) -> "Frontier":
        return Frontier(self.size, self.hashes)

    def append(self, leaf: bytes) -> list[bytes]:
        """Returns the hash of each perfect subtree that ends with this leaf, by height."""
        completed = [leaf_hash(leaf)]
        self.size += 1
        while not self.size % (1 << len(completed)):
            completed.append(node_hash(self.hashes.pop(), completed[-1]))
        self.hashes.append(completed[-1])
        return completed


def _split(start: int, end: int) -> int:
    """The left side has the largest power of two that is less than the count of leaves."""
    return start + (1 << (end - start - 1).bit_length() - 1)


def _fits(proof: Sequence[bytes], spans: Sequence[Span]) -> bool:
    return len(proof) == len(spans) and all(len(each) == HASH_BYTES for each in proof)
