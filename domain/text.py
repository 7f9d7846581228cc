"""The characters that no name or label may hold."""

import re

# Control characters, line separators, and the bidi embeddings, overrides and isolates, which
# reorder the text around them. The three bidi marks act only as a letter does, and are allowed.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
