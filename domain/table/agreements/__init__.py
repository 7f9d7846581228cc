"""What players ask of each other: takebacks, draws, aborts, pauses, and gifts of time."""
