"""Reads what `record.py` stored of each release."""

import json
import lzma
import tarfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

import rapsheet

CHECKOUT = Path(rapsheet.__file__).parents[2]  # of the rapsheet that is imported
RELEASES_FOLDER = Path(__file__).parent / "releases"
ARCHIVE = "archive"  # its folder within the recorded data


@dataclass(frozen=True)
class Release:
    version: str

    def __str__(self):
        return self.version

    def file(self, name):
        return RELEASES_FOLDER / self.version / name

    def lines(self, name):
        return self.file(f"{name}.txt").read_text().splitlines()

    @cached_property
    def clients(self):
        """What the release's clients held: tokens, receipts, a cursor, calls and their answers."""
        return json.loads(lzma.decompress(self.file("clients.json.xz").read_bytes()))

    @cached_property
    def descriptors(self):
        pool = descriptor_pool.DescriptorPool()
        image = self.file("protos.binpb").read_bytes()
        for file in descriptor_pb2.FileDescriptorSet.FromString(image).file:
            pool.Add(file)
        return pool

    def message_class(self, name):
        """A message as the release knew it. KeyError if it did not."""
        return message_factory.GetMessageClass(self.descriptors.FindMessageTypeByName(name))

    def archive_in(self, data_dir):
        """Where the release's archive is in a copy of its data; None if it had none."""
        return data_dir / ARCHIVE if "archive" in self.clients else None

    def store_options(self, data_dir):
        archive = self.archive_in(data_dir)
        return "--data-dir", data_dir, *(("--archive", archive) if archive else ())

    def copy_data(self, folder, site="data"):
        with tarfile.open(self.file(f"{site}.tar.xz")) as archive:
            for member in archive:
                path = folder / member.name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(archive.extractfile(member).read())


RELEASES = [Release(folder.name) for folder in sorted(RELEASES_FOLDER.glob("*/"))]
