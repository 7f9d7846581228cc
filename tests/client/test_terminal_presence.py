"""Who is away, and declining a rematch, in the terminal."""

import pytest

pytestmark = pytest.mark.slow


def test_a_player_is_told_of_an_absent_rival_and_of_a_declined_rematch(start, run, site):
    red, blue = site.user(name="Red"), site.user(name="Blue")
    game_id = site.arrange(red, blue, start=True).game.id
    reds, blues = (("--server", site.server.address, "--token", x.token) for x in (red, blue))

    def until(terminal, words):
        assert any(words in line for line in terminal.stdout)

    until(playing := start("play", "--join", game_id, *reds), "Blue is away.")
    stream = blue.WatchGame(game_id=game_id)
    until(playing, "Blue is connected.")
    blue.Resign(game_id=game_id)
    stream.cancel()

    until(offering := start("play", "--rematch", game_id, *reds), "type `leave` to end the offer")
    assert "You have declined" in run("play", "--decline", game_id, *blues)
    assert offering.stdout.read().endswith("Blue declined to play.\n")
