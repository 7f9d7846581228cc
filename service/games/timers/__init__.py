"""What the server does as time passes: timeouts, idle expiry, and making up for outages."""
