"""What every game shares: seats, the start, resigning, timeouts and the result."""
