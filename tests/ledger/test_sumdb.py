"""Go's sumdb/note and sumdb/tlog accept what a server signs and proves, and nothing altered."""

import json
import os
import subprocess
from base64 import b64encode
from itertools import combinations
from pathlib import Path

import pytest

from tests.frontends.test_languages import DEBIAN_GO_LIBRARIES, needs
from tests.ledger.scenes import entered


def text(data):
    return b64encode(data).decode()


def flipped(data):
    return bytes([data[0] ^ 1]) + data[1:]


def with_other_line(note, number):
    lines = note.split("\n")
    lines[number] = str(int(lines[number]) + 1) if lines[number].isdigit() else text(bytes(32))
    return "\n".join(lines)


@pytest.mark.slow
@needs("go", folder=DEBIAN_GO_LIBRARIES / "src/golang.org/x/mod/sumdb")
def test_go_accepts_our_checkpoints_and_proofs_and_refuses_altered_ones(start_process, connect):
    host = connect(start_process()).guest()
    game_ids, checkpoints = [], []
    for _ in range(7):
        game_ids += entered(host)
        checkpoints.append(host.GetCheckpoint())
    good, bad = [], []
    for proved in [host.GetGameProof(game_id=game_id) for game_id in game_ids]:
        good.append(case := {"key": proved.verifier_key, "proof": proved.proof})
        case["entry"] = text(proved.entry)
        bad.append(case | {"entry": text(flipped(proved.entry))})
        # A hash of the path, and the checkpoint's size and root.
        bad += [case | {"proof": with_other_line(proved.proof, n)} for n in (2, -5, -4)]
    for old, new in combinations(checkpoints, 2):
        first, *rest = host.GetConsistencyProof(old_size=old.size, new_size=new.size).hashes
        good.append(case := {"key": new.verifier_key, "old": old.note, "new": new.note})
        case["hashes"] = [*map(text, [first, *rest])]
        bad.append(case | {"hashes": [*map(text, [flipped(first), *rest])]})
        bad.append(case | {"new": with_other_line(new.note, 2)})

    verdicts = subprocess.check_output(
        ["go", "run", "."],
        cwd=Path(__file__).parent / "sumdb",
        env=os.environ | {"GO111MODULE": "off", "GOPATH": str(DEBIAN_GO_LIBRARIES)},
        input="\n".join(map(json.dumps, good + bad)),
        text=True,
    ).splitlines()

    assert verdicts[: len(good)] == ["ok"] * (7 + 21)
    assert [verdict.partition(":")[0] for verdict in verdicts[len(good) :]] == ["refused"] * len(
        bad
    )
