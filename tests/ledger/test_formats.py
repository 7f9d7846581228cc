"""The Merkle tree, notes and leaves, against their specifications."""

import re
from hashlib import sha256
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.domain.ledger import merkle, notes
from rapsheet.domain.ledger.leaves import game_leaf, read_leaf

KEY = Ed25519PrivateKey.from_private_bytes(b"\x07" * 32)
PUBLIC_KEY = KEY.public_key().public_bytes_raw()
LEAVES = [bytes([n]) for n in range(20)]
FORMAT_PAGE = Path(__file__).parents[2] / "docs/audit-format.md"


def root_of(leaves):
    """The definition in RFC 6962, section 2.1."""
    if len(leaves) < 2:
        return sha256(b"\x00" + leaves[0] if leaves else b"").digest()
    split = max(2**n for n in range(9) if 2**n < len(leaves))
    return sha256(b"\x01" + root_of(leaves[:split]) + root_of(leaves[split:])).digest()


def hashes_of(spans, leaves=LEAVES):
    return [root_of(leaves[start:end]) for start, end in spans]


def altered(proof):
    """The proof with each hash changed, with one more, and with one less."""
    changed = [[*proof[:n], bytes(32), *proof[n + 1 :]] for n in range(len(proof))]
    return [*changed, [*proof, bytes(32)], *([proof[1:]] if proof else [])]


def test_the_stored_subtrees_give_the_hash_of_every_node():
    frontier, stored = merkle.Frontier(), []
    for size, leaf in enumerate(LEAVES, start=1):
        stored.append(frontier.append(leaf))

        assert frontier.root == root_of(LEAVES[:size])
        for span in [s for index in range(size) for s in merkle.inclusion_spans(index, size)]:
            parts = [stored[last][height] for last, height in merkle.subtrees_of(span)]
            assert merkle.join(parts) == root_of(LEAVES[span.start : span.end])


@pytest.mark.parametrize("size", range(1, 18))
def test_only_the_right_inclusion_proof_holds(size):
    root = root_of(LEAVES[:size])
    for index in range(size):
        proof = hashes_of(merkle.inclusion_spans(index, size))

        assert merkle.is_included(LEAVES[index], index, size, root, proof)
        assert not merkle.is_included(b"other", index, size, root, proof)
        assert not merkle.is_included(LEAVES[index], index + 1, size, root, proof)
        assert not any(
            merkle.is_included(LEAVES[index], index, size, root, p) for p in altered(proof)
        )


@pytest.mark.parametrize("new", range(18))
def test_only_the_right_consistency_proof_holds(new):
    root = root_of(LEAVES[:new])
    for old in range(new + 1):
        proof, old_root = hashes_of(merkle.consistency_spans(old, new)), root_of(LEAVES[:old])

        assert merkle.is_consistent(old, old_root, new, root, proof)
        assert not merkle.is_consistent(old, bytes(32), new, root, proof)
        assert not any(merkle.is_consistent(old, old_root, new, root, p) for p in altered(proof))
    assert not merkle.is_consistent(new + 1, root_of(LEAVES[: new + 1]), new, root, [])


def test_no_changed_character_of_a_proof_holds():
    checkpoint = notes.sign_checkpoint(KEY, "example/log", 5, root_of(LEAVES[:5]))
    text = notes.InclusionProof(2, hashes_of(merkle.inclusion_spans(2, 5)), checkpoint).text()

    def holds(text):
        try:
            index, hashes, found = notes.parse_proof(text)
        except notes.BadNote:
            return False
        included = merkle.is_included(LEAVES[2], index, found.size, found.root, hashes)
        return included and found.is_signed_by(PUBLIC_KEY)

    assert holds(text)
    assert holds(text.replace("index", "extra AAAA\nindex") + "\u2014 witness AAAAAAAA\n")
    assert not any(holds(text[:n] + chr(ord(c) ^ 1) + text[n + 1 :]) for n, c in enumerate(text))
    assert not any(holds(text[:n]) for n in range(len(text)))


@pytest.mark.parametrize("leaf", [b"", b"\0\0\0\x09x", game_leaf("a b", 1, bytes(32), False)])
def test_a_leaf_of_no_known_kind_is_refused(leaf):
    with pytest.raises(ValueError, match=r"no frame|no known kind"):
        read_leaf(0, leaf)


def test_the_documented_vectors_are_right():
    leaves = [game_leaf(f"game-{n}", 2, bytes([n]) * 32, private=n == 2) for n in (1, 2, 3)]
    checkpoint = notes.sign_checkpoint(KEY, "rapsheet/example", 3, root_of(leaves))
    proof = notes.InclusionProof(0, hashes_of(merkle.inclusion_spans(0, 3), leaves), checkpoint)

    page = FORMAT_PAGE.read_text()

    assert re.findall(r"^leaf \d +(\w+)$", page, re.MULTILINE) == [leaf.hex() for leaf in leaves]
    assert notes.verifier_key("rapsheet/example", PUBLIC_KEY) in page
    assert proof.text() in page
