"""What pydantic is told about a card, an action, an event or a view.

Its schemas are plain dictionaries, so pydantic is never imported.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from importlib import resources
from typing import Any

import attrs

from .._model.actions import Action, Move
from .._model.cards import Card
from .._model.errors import LoadError
from .._model.events import Event
from .codec import layout
from .data import from_data, to_data
from .format import PINNED

#: The schema's names for the classes that stand for more than one tag.
_FAMILIES: dict[type, str] = {Card: "card", Action: "action", Move: "move", Event: "event"}
#: A view's own business. Effects nest without end, so these can't be written out in place.
_OPAQUE = ("decision", "effect", "Progress")


def core_schema(cls: Any) -> dict[str, Any]:
    """Validate as `from_data` does, and serialise as `to_data` does."""

    def validate(value: object) -> object:
        try:
            return value if isinstance(value, cls) else from_data(value, cls)
        except LoadError as error:
            raise ValueError(str(error)) from error

    def serialise(value: Any, handler: Callable[[object], object]) -> object:
        if not isinstance(value, cls):  # in a union, pydantic then tries the next type
            raise TypeError(f"A {cls.__name__} is needed here, not a {type(value).__name__}.")
        return handler(to_data(value))  # the handler applies `include` and `exclude`

    return {
        "type": "function-plain",
        "function": {"type": "no-info", "function": validate},
        "serialization": {
            "type": "function-wrap",
            "function": serialise,
            "schema": {"type": "any"},
        },
    }


def json_schema(cls: type, *, is_input: bool) -> dict[str, Any]:
    """The class's part of the shipped schema, with every reference written out."""
    text = (resources.files("uno_rules") / "save.schema.json").read_text("utf-8")
    definitions = json.loads(text)["$defs"]

    def definition(name: str) -> Any:
        if name in _OPAQUE:
            return {"type": "object"}
        found = written_out(definitions[name])
        if name in PINNED:
            found["title"] = name
            if is_input and issubclass(PINNED[name][0], Action | Event):
                found["required"] = ["type", *_keys_without_defaults(PINNED[name][0])]
        return found

    def written_out(part: Any) -> Any:
        if isinstance(part, list):
            return [written_out(item) for item in part]
        if not isinstance(part, dict):
            return part
        rest = {key: written_out(value) for key, value in part.items() if key != "$ref"}
        return definition(part["$ref"].rpartition("/")[2]) | rest if "$ref" in part else rest

    name = _FAMILIES.get(cls) or layout(cls)[0]
    schema: dict[str, Any] = definition(name if name in definitions else "pluginRecord")
    return schema


def _keys_without_defaults(cls: type) -> list[str]:
    _, fields = layout(cls)
    return [key for key, field in fields.items() if field.attribute.default is attrs.NOTHING]
