"""The sentences of the results that the table decides. They are hashed: never reword one."""

from rapsheet.domain.language import mark

CANCELLED = mark("The host cancelled the game.")
PLAYER_DELETED = mark("The game is cancelled: it cannot start without a player who was deleted.")
IDLE = mark("The game lay idle and expired.")
VOIDED = mark("An operator voided the game.")
VOIDED_WITH_NOTE = mark("An operator voided the game: {note}")
LAST_ONE_LEFT = mark("Seat {seat} is the last one left, and wins.")
NOBODY_LEFT = mark("Nobody wins.")

SENTENCES = CANCELLED, PLAYER_DELETED, IDLE, VOIDED, VOIDED_WITH_NOTE, LAST_ONE_LEFT, NOBODY_LEFT
