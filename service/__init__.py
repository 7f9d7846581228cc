"""The server. docs/architecture.md shows its layers and the path of a move."""
