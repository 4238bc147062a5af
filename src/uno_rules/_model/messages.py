"""Marking text for the catalogues, and joining it."""

import re

_SPACE_AFTER_A_WIDE_STOP = re.compile("(?<=[\u3002\uff01\uff1a\uff1f]) ")


def translatable(text: str) -> str:
    """Return the text as it is, marked so that ``pybabel extract -k translatable`` finds it.

    Use it for English text that a narrator translates later, such as the reason of `uno_forbids`.

    >>> uno.translatable("You can't end on a wild.")
    "You can't end on a wild."
    """
    return text


def paragraph(*sentences: str) -> str:
    """The sentences in a row. A Chinese or Japanese stop is wide, so no space follows it."""
    return _SPACE_AFTER_A_WIDE_STOP.sub("", " ".join(filter(None, sentences)))


class Kind(str):
    """A kind of card. A narrator shows it by its printed name."""
