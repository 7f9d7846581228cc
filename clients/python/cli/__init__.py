"""The command line for players, game authors and auditors. The SDK does not import it."""
