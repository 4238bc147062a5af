"""The plain data that a plugin object holds, such as the 3 of ``Bounty(3)``.

It tells two objects of one class apart, both in a rule set's equality and in a save. It is written
as text, which is the same in every process. Functions and other live objects are left out.
"""

import dataclasses
import enum
import functools
import hashlib
import inspect
from collections.abc import Mapping
from types import ModuleType
from typing import Any

import attrs

from .._model.cards import Card

_DEEPEST = 8
_LONGEST = 120


def parameters_of(source: object) -> tuple[str, ...]:
    """Return a text such as ``points=3`` for each plain field. A module has none."""
    return () if isinstance(source, ModuleType | type) else data_in(source)


def data_in(holder: object) -> tuple[str, ...]:
    """Return a text for each plain value among the attributes of an object, class or module."""
    texts = {name: _written(value, 0) for name, value in sorted(_fields(holder).items())}
    return tuple(_shortened(f"{name}={text}") for name, text in texts.items() if text is not None)


def _fields(holder: Any) -> dict[str, object]:
    """The holder's own data, whether that is in its dictionary, its slots or a named tuple."""
    cls = type(holder)
    slots = [name for name, _ in inspect.getmembers(cls, inspect.ismemberdescriptor)]
    names = [*getattr(holder, "__dict__", ()), *getattr(cls, "_fields", ()), *slots]
    return {
        name: getattr(holder, name, None)
        for name in names
        if not name.startswith(("__", "uno_", "_attrs_"))
        and not isinstance(getattr(cls, name, None), functools.cached_property)
    }


def _written(value: Any, depth: int) -> str | None:
    """The value as text; ``None`` if it is not plain data."""
    if isinstance(value, enum.Enum):
        return _written(value.value, depth + 1)
    if isinstance(value, float) and value.is_integer():
        return repr(int(value))
    if value is None or isinstance(value, int | float | str | bytes | range | Card):
        return repr(value)
    if depth > _DEEPEST:
        return None
    name, is_ordered = "", not isinstance(value, set | frozenset | Mapping)
    if isinstance(value, Mapping):
        parts = [*value.items()]
    elif isinstance(value, list | tuple | set | frozenset):
        parts = [*value]
    elif attrs.has(type(value)):
        # Fields at their defaults are left out, so that a class can gain one.
        name, given = type(value).__name__, attrs.asdict(value, recurse=False)
        fields = [f.name for f in attrs.fields(type(value)) if given[f.name] != f.default]
        parts = [(field, given[field]) for field in fields]
    elif dataclasses.is_dataclass(type(value)):
        name, parts = type(value).__name__, [*_fields(value).items()]
    else:
        return None
    texts = [_written(part, depth + 1) or "?" for part in parts]
    return f"{name}[{', '.join(texts if is_ordered else sorted(texts))}]"


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST:
        return text
    return f"{text[:60]}...{hashlib.sha256(ascii(text).encode()).hexdigest()[:16]}"
