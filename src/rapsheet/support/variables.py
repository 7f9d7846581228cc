"""Finds `RAPSHEET_*` variables that nothing reads, which are most likely misspelt."""

import os
import re
from collections.abc import Iterable
from difflib import get_close_matches

from rapsheet.domain.refusal import quote

PREFIX = "RAPSHEET_"
CLIENT_VARIABLES = "SERVER", "TOKEN", "NAME", "LANGUAGE"
# What Kubernetes and Docker set for a service whose name begins with "rapsheet".
SERVICE_LINK = re.compile(r"(^|_)(SERVICE_(HOST|PORT)|PORT_\d+_(TCP|UDP))")


def unknown_variables(settings: Iterable[str]) -> list[str]:
    """A warning for each unknown variable. It omits the value, which may be a secret."""
    known = [*CLIENT_VARIABLES, *(name.upper() for name in settings)]
    warnings = []
    for variable, value in sorted(os.environ.items()):
        name = variable.upper().removeprefix(PREFIX)
        if not variable.upper().startswith(PREFIX) or name in known:
            continue
        if not (SERVICE_LINK.search(name) or value.startswith("tcp://")):
            # Prefer a setting within the name (REDIS in REDIS_URL) to one that is spelt alike.
            extended = [each for each in known if f"_{each}_" in f"_{name}_"]
            nearest = get_close_matches(name, known, 1, 0.85) or get_close_matches(
                name, extended or known, 1, 0
            )
            warnings.append(
                f"The variable {quote(variable)} is no setting, and is ignored. "
                f"The nearest is {PREFIX}{nearest[0]}."
            )
    return warnings
