"""My Game, a game for rapsheet."""
