"""What the terminal's tests type, and what they read from its output."""

import re

FIRST_MOVE_ALWAYS = "1\n" * 3000


def game_id(output):
    return re.search(r", game (\w+)", output)[1]
