"""Every public name of every release is still there. `make lint` checks the protos."""

import pytest

from tests.compatibility.documented import documented
from tests.compatibility.python_api import breaking_changes, python_api
from tests.compatibility.release import RELEASES
from tests.compatibility.surface import LISTS

# Recorded names that were removed on purpose. CHANGELOG.md says so for each.
WITHDRAWN = {"FIELD_IGNORED"}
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
    promised = documented(release.lines(name)) if name == "typescript" else release.lines(name)

    gone = sorted(set(promised) - WITHDRAWN - LISTS[name]())

    assert not gone, f"Gone or changed since {release}: {'; '.join(gone)}"


def test_the_python_api_takes_what_it_took(release):
    broken = breaking_changes(documented(release.lines("python")), python_api())

    assert not broken, "\n".join([f"Broken since {release}:", *broken])


def test_only_what_the_docs_show_is_promised():
    shown = [
        "entry point duel",
        "rapsheet.client.Client(self, server)",
        "rapsheet.client.Client.__enter__",
        "rapsheet.client.Client.create_game is not async",
        "rapsheet.domain.rules.Offer",
        "@rapsheet/client/audit",
        "@rapsheet/client Client.watchGame",
    ]
    internal = [
        "rapsheet.domain.rules.Offer(move, listed, encoded)",
        "rapsheet.domain.rules.encode_offers(offers, language)",
        "@rapsheet/client BotRemovedSchema",
    ]

    assert documented(shown + internal) == shown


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
