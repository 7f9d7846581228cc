"""Quick match: seats the players who wait for a game, whichever replicas they have called."""
