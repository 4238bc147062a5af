"""The base of the frozen values that saves hold: actions, events, effects and memory."""

import math
import weakref
from collections.abc import Iterator

import attrs

from .cards import Card, is_well_formed
from .errors import show
from .limits import MAX_INTEGER, MAX_NESTING

#: Every subclass so far, by the tag that it would have as a plugin's. A factory or a reload can
#: make several with one tag. Loading looks here, so that it never imports what a save names.
_CLASSES: dict[str, list[weakref.ref[type]]] = {}


def classes_tagged(tag: str) -> list[type]:
    return [cls for reference in _CLASSES.get(tag, ()) if (cls := reference())]


def plugin_tag(cls: type) -> str:
    """The name under which a plugin's class is saved."""
    pinned = vars(cls).get("saved_as")
    return pinned if isinstance(pinned, str) else f"{cls.__module__}.{cls.__qualname__}"


@attrs.frozen
class Saveable:
    """A frozen value that can be saved. Decorate each subclass with ``@attrs.frozen``.

    Its fields may hold ``None``, booleans, numbers, text, cards, other such values, and tuples of
    these. A save names the class by its module and name. To move or rename it without breaking
    saves, give it the class attribute ``saved_as = "old_module.OldName"``.
    """

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        tag = plugin_tag(cls)
        _CLASSES[tag] = [*map(weakref.ref, [*classes_tagged(tag), cls])]


def why_unsaveable(value: object, depth: int = 0) -> str | None:
    """Say what keeps this value out of a save, and the cure; ``None`` if nothing does."""
    cls = type(value)
    if value is None or cls is bool or cls is str:
        return None
    if isinstance(value, int | float) and cls in (int, float):
        exact = abs(value) <= MAX_INTEGER and math.isfinite(value)
        why = "is beyond what JSON holds exactly; stay within 2**53"
        return None if exact else f"{show(value)} {why}"
    if isinstance(value, Card):
        why = "must use lower-case words without / or ,"
        return None if is_well_formed(value) else f"{show(value)} {why}"
    if depth > MAX_NESTING // 2:
        return "it is nested too deeply; flatten it"
    if isinstance(value, tuple) and cls is tuple:
        parts = value
    elif isinstance(value, Saveable):
        if "__attrs_attrs__" not in vars(cls) or cls.__hash__ in (None, object.__hash__):
            return f"{cls.__name__} needs the decorator @attrs.frozen"
        if any(field.alias == "type" or not field.init for field in attrs.fields(type(value))):
            return f"{cls.__name__} may have no field named 'type', and none with init=False"
        parts = attrs.astuple(value, recurse=False)
    else:
        return (
            f"it holds a {cls.__name__}; use only None, bool, int, float, str, Card, tuples, "
            "and @attrs.frozen subclasses of Saveable"
        )
    return next(filter(None, (why_unsaveable(part, depth + 1) for part in parts)), None)


def parts_of(value: object) -> Iterator[object]:
    """Yield the value, and everything inside it."""
    yield value
    inner = attrs.astuple(value, recurse=False) if isinstance(value, Saveable) else value
    for part in inner if isinstance(inner, tuple) else ():
        yield from parts_of(part)
