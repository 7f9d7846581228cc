"""The commands for players, game authors and auditors: a module each."""
