"""Reading JSON text within limits, so that its cost stays in proportion to a real save's."""

from __future__ import annotations

import json
import re
from typing import Any

from .._model.errors import LoadError
from .._model.limits import MAX_NESTING

# The shortest action, {"type":"Draw","seat":0}, takes 25 characters for one object and two values.
# A text with far more parts for its size is no save, and would take many times the memory of one.
_CHARACTERS_PER_CONTAINER = 22
_CHARACTERS_PER_VALUE = 8
_ALWAYS_ALLOWED = 100_000
_STRUCTURE = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{},]', re.DOTALL)


def parsed(text: object, limit: int) -> Any:
    if not isinstance(text, str | bytes | bytearray | memoryview):
        raise LoadError(f"A save is text or bytes, not {type(text).__name__}.")
    if len(text) > limit:
        raise LoadError(f"The save is too large: the limit is {limit:,} characters or bytes.")
    source = (text if isinstance(text, str) else _decoded(bytes(text))).lstrip("\ufeff")
    check_density(source)
    try:
        return json.loads(source, object_pairs_hook=_without_repeats, parse_float=_number)
    except (RecursionError, ValueError) as error:
        _check_structure(source)  # newer Pythons read any depth, and older ones raise
        raise LoadError(f"The save is not valid JSON, and may be cut short: {error}.") from None


def check_density(text: str) -> None:
    """Counting is quick, but counts inside strings too. So only a high count gets a closer look."""
    containers, values = _allowance(text)
    if text.count("[") + text.count("{") > containers or text.count(",") > values:
        _check_structure(text)


def _allowance(text: str) -> tuple[int, int]:
    containers = _ALWAYS_ALLOWED + len(text) // _CHARACTERS_PER_CONTAINER
    return containers, 5 * _ALWAYS_ALLOWED + len(text) // _CHARACTERS_PER_VALUE


def _check_structure(text: str) -> None:
    containers, values = _allowance(text)
    depth = 0
    for match in _STRUCTURE.finditer(text):
        mark = text[match.start()]
        if mark in "[{":
            depth += 1
            containers -= 1
        elif mark in "]}":
            depth -= 1
        elif mark == ",":
            values -= 1
        if depth > MAX_NESTING + 2:  # the envelope and its data are two more
            raise LoadError(f"The save is nested more than {MAX_NESTING} deep.")
        if containers < 0 or values < 0:
            raise LoadError("The text has far more parts than any save of its size.")


def _decoded(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data), "surrogatepass")
    except UnicodeDecodeError as error:
        raise LoadError(
            f"The save is not UTF-8, UTF-16 or UTF-32 text (at byte {error.start})."
        ) from None


def _number(text: str) -> float:
    """JSON has one kind of number, and some databases write 3 as 3.0."""
    return int(number) if (number := float(text)).is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise LoadError("The save has an object with the same key twice.")
    return data
