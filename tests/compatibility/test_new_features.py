"""A release can tell that a game with a new feature is beyond it, and does not call it forged."""

import pytest

from rapsheet.v1.table_pb2 import GameCreated, PlayerRemoved
from tests.audit.test_arranged import JOINS, REMOVAL, arranged


@pytest.mark.parametrize("first_event", [GameCreated, PlayerRemoved])
def test_a_new_command_is_public_and_of_a_shared_type_that_the_release_lacks(release, first_event):
    log = arranged(*JOINS, REMOVAL)

    name = log[log.first(first_event)].envelope.command.TypeName()

    assert name.startswith("rapsheet.v1.")
    with pytest.raises(KeyError):
        release.message_class(name)
