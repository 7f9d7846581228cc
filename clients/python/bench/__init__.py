"""`rapsheet bench`: real games against a server of its own, and what they cost it."""
