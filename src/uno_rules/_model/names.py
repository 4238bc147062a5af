"""What makes a player's name, and when two names are the same."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from .cards import plain
from .errors import SetupError, show
from .limits import MAX_NAME, MAX_SEATS

# Controls, line breaks, overrides of the writing direction, and lone surrogates.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def folded(text: str) -> str:
    """The text without invisible marks, or differences of case, spacing and Unicode form."""
    return _folded(text) if len(text) > MAX_NAME else _folded_name(plain(text))


def _folded(text: str) -> str:
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


# Each Join compares its name with every seat's, which would make a long record slow to load.
_folded_name = functools.lru_cache(maxsize=4 * MAX_SEATS)(_folded)


def why_not_a_name(name: object) -> str | None:
    if not isinstance(name, str) or not folded(name[: MAX_NAME + 1]):
        return f"A name must be text that is not blank, not {show(name)}."
    if len(name) > MAX_NAME:
        return f"A name has at most {MAX_NAME} characters; {show(name)} has {len(name)}."
    if UNSAFE.search(name):
        return f"The name {show(name)} has a control character or a line break. Remove it."
    return None


def check_names(names: Iterable[Any]) -> None:
    seen = set()
    for name in names:
        if why := why_not_a_name(name):
            raise SetupError(why)
        if folded(name) in seen:
            cure = "Names must differ by more than case."
            raise SetupError(f"The name {show(name)} is used twice. {cure}")
        seen.add(folded(name))
