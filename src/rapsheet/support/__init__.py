"""Internal helpers that both the server and the command-line clients use."""
