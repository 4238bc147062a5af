"""Reading a save's JSON. The limit on its size also limits the time and memory that this takes."""

import json
from typing import Any

from .._model.errors import LoadError
from .._model.limits import MAX_NESTING


def parsed(text: object, limit: int) -> Any:
    if not isinstance(text, str | bytes | bytearray | memoryview):
        raise LoadError(f"A save is text or bytes, not {type(text).__name__}.")
    if len(text) > limit:
        raise LoadError(f"The save is too large: the limit is {limit:,} characters or bytes.")
    # json.loads skips a byte-order mark in bytes, but refuses one in a string.
    source = text.lstrip("\ufeff") if isinstance(text, str) else bytes(text)
    try:
        return json.loads(source, object_pairs_hook=_without_repeats, parse_float=_number)
    except RecursionError:
        raise LoadError(f"The save is nested more than {MAX_NESTING} deep.") from None
    except UnicodeDecodeError as error:
        raise LoadError(
            f"The save is not UTF-8, UTF-16 or UTF-32 text (at byte {error.start})."
        ) from None
    except ValueError as error:
        raise LoadError(f"The save is not valid JSON, and may be cut short: {error}.") from None


def _number(text: str) -> float:
    """JSON has one kind of number, and some databases write 3 as 3.0."""
    return int(number) if (number := float(text)).is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise LoadError("The save has an object with the same key twice.")
    return data
