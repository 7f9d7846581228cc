"""Read models: each file is one pure fold over what the games commit."""
