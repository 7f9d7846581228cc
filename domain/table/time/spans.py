"""Lengths of time, in milliseconds and in words."""

from rapsheet.domain.locales import plural, text

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000


def spell_millis(millis: int) -> str:
    """In the largest unit that gives a whole number, such as "5 min", or else in seconds."""
    if millis and not millis % DAY:
        return plural("{count} d", "{count} d", millis // DAY)
    if millis and not millis % HOUR:
        return text("{count} h", count=millis // HOUR)
    if millis and not millis % MINUTE:
        return text("{count} min", count=millis // MINUTE)
    seconds, rest = divmod(millis, 1000)
    if rest:
        return text("{whole}.{fraction} s", whole=seconds, fraction=f"{rest:03}".rstrip("0"))
    return text("{count} s", count=seconds)
