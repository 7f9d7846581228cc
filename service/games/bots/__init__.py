"""Gets the bots' moves, from processes of their own."""
