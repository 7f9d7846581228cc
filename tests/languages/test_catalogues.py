from pathlib import Path

import rapsheet
from rapsheet.catalogues import check_catalogues


def test_every_sentence_is_translated_into_every_language():
    assert check_catalogues(Path(rapsheet.__file__).parent) == []
