import time


def eventually(check, seconds=60, ignoring=()):
    """The first true result of `check`. The limit only keeps a broken test from hanging."""
    give_up = time.monotonic() + seconds
    while True:
        try:
            if outcome := check():
                return outcome
        except ignoring as error:
            outcome = error
        assert time.monotonic() < give_up, f"never came true; last: {outcome!r}"
        time.sleep(0.02)
