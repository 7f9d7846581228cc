"""Loading, changing and following games, on top of the store."""
