import time


def eventually(check, seconds=60, ignoring=()):
    """The first true result of `check`. The limit only keeps a broken test from hanging."""
    give_up, pause = time.monotonic() + seconds, 0.002
    while True:
        try:
            if outcome := check():
                return outcome
        except ignoring as error:
            outcome = error
        assert time.monotonic() < give_up, f"never came true; last: {outcome!r}"
        time.sleep(pause := min(pause * 1.5, 0.05))
