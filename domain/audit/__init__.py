"""Fair dice, the hash chain, and checking a game without its server."""
