"""An archive is read without Redis: by `verify` and `replay`, and from its documentation alone."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from rapsheet.client.audit import verify_file
from rapsheet.domain.audit.archive_format import GAME_HEADER
from rapsheet.domain.audit.verify import Status
from rapsheet.storage.v1.archive_pb2 import ArchivedGame
from tests.archive.scenes import SEALER, append_all, archive_all, opened, simulated
from tests.support.commands import output_of, rapsheet

HEAD = simulated(1)[-1].after
PUBLIC_KEY = SEALER.public_key().public_bytes_raw().hex()


@pytest.fixture
async def path(redis, folder):
    """Of one game's object, in an archive of two."""
    async with opened(redis.url, folder) as store:
        for seed in (1, 2):
            await append_all(store, simulated(seed))
        await archive_all(store)
    redis.kill()
    return next(folder.glob(f"games/*/{HEAD.id}.*"))


def test_verify_and_replay_take_an_id_a_file_or_the_folder(path, folder):
    evidence = "--public-key", PUBLIC_KEY, "--receipt", f"{HEAD.version}:{HEAD.head_hash.hex()}"

    by_id = output_of("verify", "--json", "--archive", folder, f" {HEAD.id.upper()}", *evidence)

    assert json.loads(by_id) == json.loads(output_of("verify", "--json", path, *evidence))
    assert "2 hold" in output_of("verify", folder)
    story = output_of("replay", "--archive", folder, HEAD.id)
    assert story == output_of("replay", path)
    assert simulated(1)[-1].entries[-1].payload.result.description in story


def test_verify_names_what_is_wrong_with_an_archive(path, folder):
    path.write_bytes(gzip.compress(gzip.decompress(path.read_bytes()), 1))

    for archive, game_id, exit_code, words in [
        (folder, HEAD.id, 1, "DOES NOT HOLD"),
        (folder, "../ab", 2, "has no game"),
        (folder / "typo", HEAD.id, 2, "No such file"),
    ]:
        done = rapsheet("verify", "--archive", archive, game_id)
        assert done.exit_code == exit_code and words in done.stderr


def test_a_forged_or_later_object_does_not_pass(path):
    whole = gzip.decompress(path.read_bytes())
    game = ArchivedGame.FromString(whole.removeprefix(GAME_HEADER))
    del game.events[-1]

    for content, status in [
        (whole, Status.HOLDS),
        (GAME_HEADER + game.SerializeToString(), Status.FAILS),
        (whole[:-9], Status.UNREADABLE),
        (whole.replace(b"game 1", b"game 2", 1), Status.UNREADABLE),
    ]:
        path.write_bytes(content)
        assert verify_file(path).status is status


def test_the_documented_reader_needs_none_of_our_code(path):
    reader = Path(__file__).parents[2] / "examples" / "read_archive.py"

    # With -S, nothing but the standard library can be imported.
    lines = subprocess.check_output([sys.executable, "-IS", reader, path], text=True).splitlines()

    assert len(lines) == HEAD.version
    assert lines[-1] == f"{HEAD.version} {HEAD.head_hash.hex()} rapsheet.v1.GameFinished"
