"""What a server writes is for its own user, and holds no erased player."""

import os

import pytest

from tests.ledger.scenes import entered
from tests.recovery.scenes import FEW_PARTITIONS, files_where, files_with
from tests.support.waiting import eventually

NAME = "Zyxwvuts"
EVERY_TICK = "from rapsheet.service.redis.embedded import supervisor as s\ns.PURGE_SECONDS = 0"


def test_no_other_user_can_read_a_folder_that_existed_already(start_process, connect, tmp_path):
    folders = [tmp_path / "data", tmp_path / "archive"]
    umask = os.umask(0o022)
    try:
        for folder in folders:
            folder.mkdir()
        options = "--data-dir", folders[0], "--archive", folders[1], "--archive-after", "0"
        entered(connect(start_process(*options, *FEW_PARTITIONS)).guest())
    finally:
        os.umask(umask)
    eventually(lambda: list(folders[1].glob("games/*/*.gz")))

    def is_open(path):
        return not path.name.startswith(".") and path.stat().st_mode & 0o077

    assert [(is_open(each), files_where(each, is_open)) for each in folders] == [(0, [])] * 2


@pytest.mark.parametrize("when", ["while it runs", "as it stops", "as it starts after a crash"])
def test_an_erased_name_leaves_the_embedded_redis_files(start_process, connect, when):
    server = start_process(*FEW_PARTITIONS, patch=EVERY_TICK * (when == "while it runs"))
    api = connect(server)
    player, stays = api.guest(NAME), api.guest("Stays")
    (server.data_dir / "torn.aof").write_text(NAME)
    assert len(files_with(server.data_dir, NAME)) == 2

    player.DeletePlayer()
    if when == "as it stops":
        server.stop()
    elif when == "as it starts after a crash":
        server.kill()
        server.start()
        assert stays.GetPlayer().display_name == "Stays"

    eventually(lambda: not files_with(server.data_dir, NAME))
