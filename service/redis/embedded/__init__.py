"""The Redis that a server runs in its data directory, unless it is given `--redis`."""
