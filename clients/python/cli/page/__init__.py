"""The page that `rapsheet replay --html` writes. clients/web builds its code into `static/`."""
