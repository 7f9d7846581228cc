"""What the server does by itself: bots' moves, timeouts and the expiry of idle games."""
