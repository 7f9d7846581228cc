"""`rapsheet new`, and the project that it copies from `template/`."""
