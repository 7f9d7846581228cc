"""`serve --games`: which game types can be started."""

import pytest

from rapsheet.domain.catalog import Catalog
from rapsheet.service.core.errors import StartupError
from rapsheet.service.games.offer import Offer
from rapsheet.support.plugins import installed_games
from tests.support.api import Api, play, refused
from tests.support.commands import rapsheet
from tests.support.servers import Server
from tests.support.site import Site, as_admin


@pytest.mark.parametrize(
    "typed", ["duel,chase", " Duel , CHASE, ", "duel chase", "duel,chase,duel"]
)
def test_names_are_read_as_people_type_them_and_keep_their_order(typed):
    assert Offer(installed_games(), typed).names == ["duel", "chase"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("duel,chess", "'chess' is not installed"), (",", "',' names no game that works")],
)
def test_a_wrong_name_stops_the_start(typed, cause):
    with pytest.raises(StartupError, match=f"--games: {cause}; choose from chase, duel"):
        Offer(installed_games(), typed)


def test_a_broken_plug_in_does_not_stop_the_other_games():
    catalog = Catalog(installed_games().game_types, broken=["pig"])

    assert Offer(catalog, "pig,duel").names == ["duel"]


def test_a_game_left_out_can_be_finished_and_started_by_no_route(stack, random, tmp_path):
    site = Site(stack, partitions=1)
    game_id, players = site.api.start_game("duel")
    server = stack.enter_context(Server(*site.options, "--games", "Chase"))
    api = stack.enter_context(Api(server.address))
    players = [each.through(api) for each in players]
    player, seats = players[0], [{"player_id": each.player_id} for each in players]
    scenario = api.DescribeGameType(game_type="duel").scenarios[0].id

    assert play(game_id, players, random, moves=2)
    assert player.Resign(game_id=game_id).game.result.winners == [1]

    info = api.GetServerInfo()
    assert (info.game_types, info.disabled_game_types) == (["chase"], ["duel"])
    for start in (
        lambda: player.CreateGame(game_type="duel", seat_count=2),
        lambda: player.CreateGame(game_type="Duel", opponents=["random"]),
        lambda: player.CreateGame(game_type="duel", scenario=scenario),
        lambda: next(player.FindGame(game_type="duel")),
        lambda: player.Rematch(game_id=game_id),
        lambda: as_admin(api).ArrangeGame(game_type="duel", seats=seats),
    ):
        with refused("PERMISSION_DENIED", "GAME_TYPE_DISABLED"):
            start()
    with refused("INVALID_ARGUMENT", "UNKNOWN_GAME_TYPE") as refusal:
        player.CreateGame(game_type="chess", seat_count=2)
    assert refusal.message.endswith("choose from chase.")
    assert player.CreateGame(game_type="chase", seat_count=2).game.id

    home = {"HOME": tmp_path, "XDG_CONFIG_HOME": tmp_path, "RAPSHEET_SERVER": server.address}
    assert "can be started here; choose from chase." in rapsheet("play", "duel", env=home).stderr
