"""The operators' commands, one module each. Players' commands are in the SDK."""
