"""Each test has one seed, from which all its dice follow."""

import os
import zlib


def seed_of(test_name):
    return int(os.environ.get("TEST_SEED") or zlib.crc32(test_name.encode()))
