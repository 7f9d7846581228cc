"""Who plays, and on what terms: creating a game, filling its seats, stand-ins and rematches."""
