"""Every public name of every release is still there. `make lint` checks the protos."""

import pytest

from tests.compatibility.python_api import breaking_changes, python_api
from tests.compatibility.release import RELEASES
from tests.compatibility.surface import LISTS

RELEASED_PYTHON = [
    "m.Client",
    "m.Client is a m.Base",
    "m.Client.play",
    "m.Client.play(self, game_id, *, wait=1)",
]


def test_a_release_is_recorded():
    assert RELEASES


@pytest.mark.parametrize("name", LISTS)
def test_no_released_name_is_gone(release, name):
    gone = sorted(set(release.lines(name)) - LISTS[name]())

    assert not gone, f"Gone or changed since {release}: {'; '.join(gone)}"


def test_the_python_api_takes_what_it_took(release):
    broken = breaking_changes(release.lines("python"), python_api())

    assert not broken, "\n".join([f"Broken since {release}:", *broken])


@pytest.mark.parametrize(
    ("signature", "complaint"),
    [
        ("(self, game_id, seat=0, *, wait=1, more=None)", None),
        ("(self, id, *, wait=1)", "Parameter was removed"),
        ("(self, seat, game_id, *, wait=1)", "Positional parameter was moved"),
        ("(self, game_id, *, wait=2)", "Parameter default was changed"),
        ("(self, game_id, *, wait=1, more)", "Parameter was added as required"),
    ],
)
def test_a_signature_may_only_gain_optional_parameters(signature, complaint):
    current = [*RELEASED_PYTHON[:-1], f"m.Client.play{signature}", "m.New"]

    broken = breaking_changes(RELEASED_PYTHON, current)

    assert any(complaint in line for line in broken) if complaint else broken == []
