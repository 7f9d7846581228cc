"""Writes the page's HTML. The game goes in as base64, so none of its text can become markup."""

import gzip
import html
import json
from base64 import b64encode
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from rapsheet.client.cli.page.tables import ROOT, data_url
from rapsheet.domain.wire import bytes_field

FOLDER = Path(__file__).parent / "static"
OPENING = "<!doctype html>\n<!-- Written by `rapsheet replay --html`. -->\n"
# No address that leaves the file is allowed.
POLICY = (
    "default-src 'none'; script-src data: {scripts}; style-src data:; img-src data:; "
    "font-src data:; media-src data:; connect-src data:; base-uri 'none'; form-action 'none'"
)
PAGE = """{opening}<html lang="en" data-files-at="{root}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>rapsheet</title>
<link rel="icon" href="{icon}">
<link rel="stylesheet" href="{styles}">
<script type="importmap">{import_map}</script>
<script type="application/gzip" id="contents">{contents}</script>
<script type="module">{code}</script>
</head>
<body>
<noscript>This page needs JavaScript. The export that it shows {summary}.</noscript>
</body>
<!--
{licences}-->
</html>
"""


def write_document(parts: Iterable[bytes], files: Mapping[str, str], summary: str) -> str:
    """`parts` are the game, `files` its table's, and `summary` the check's result in a line."""
    code = (FOLDER / "saved.js").read_text("utf-8")
    import_map = json.dumps({"imports": files}).replace("<", "\\u003c")
    hashes = [b64encode(sha256(each.encode()).digest()).decode() for each in (import_map, code)]
    contents = b"".join(bytes_field(1, part) for part in parts)
    return PAGE.format(
        opening=OPENING,
        root=ROOT,
        policy=POLICY.format(scripts=" ".join(f"'sha256-{each}'" for each in hashes)),
        icon=data_url("image/svg+xml", (FOLDER / "icon.svg").read_bytes()),
        styles=data_url("text/css", (FOLDER / "saved.css").read_bytes()),
        import_map=import_map,
        contents=b64encode(gzip.compress(contents, mtime=0)).decode(),
        code=code,
        summary=html.escape(summary),
        licences=(FOLDER / "licenses.txt").read_text("utf-8"),
    )
