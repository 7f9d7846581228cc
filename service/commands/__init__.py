"""The commands for operators: a module each."""
