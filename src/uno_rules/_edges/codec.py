"""One codec for every frozen record: to plain JSON data, and back with each field's type checked."""

from __future__ import annotations

import functools
import types
import typing
from collections.abc import Callable, Mapping
from typing import Any, Literal, cast

import attrs

from .._engine.effect import Decision, Effect
from .._engine.plugins import entry_points, find
from .._engine.rules import Rules
from .._values.cards import Card
from .._values.errors import LoadError, ParseError, UnoError, show
from .._values.limits import MAX_INTEGER, MAX_NESTING
from .._values.saveable import CLASSES, tag

Json = Any


def fields(cls: type) -> list[attrs.Attribute[Any]]:
    return [field for field in attrs.fields(cls) if field.init]


def encode(value: object, encode_rules: Callable[[Rules], Json]) -> Json:
    """Cards become ``{"card": text}``, tuples lists, and records objects with a ``type``."""
    if isinstance(value, Card):
        return {"card": str(value)}
    if isinstance(value, tuple):
        return [encode(item, encode_rules) for item in value]
    if isinstance(value, Rules):
        return encode_rules(value)
    if not attrs.has(cls := type(value)):
        return value
    return {"type": tag(cls)} | {f.alias: encode(getattr(value, f.name), encode_rules) for f in fields(cls)}


def decode(data: Json, where: str, depth: int = 0) -> Any:
    if depth > MAX_NESTING:
        raise LoadError(f"The save is nested more than {MAX_NESTING} deep.")
    if isinstance(data, list):
        return tuple([decode(item, where, depth + 1) for item in data])
    if isinstance(data, int | float) and not abs(data) <= MAX_INTEGER:
        raise LoadError(f"{where} holds {show(data)}, which is out of range.")
    if not isinstance(data, dict):
        return data
    if data.keys() == {"card"}:
        try:
            return Card.parse(data["card"])
        except ParseError as error:
            raise LoadError(f"In {where}: {error}") from None
    return build(_class_for(data.get("type"), where), data, {}, depth)


def build(cls: type, data: Mapping[str, Json], given: Mapping[str, object], depth: int = 0) -> Any:
    """An instance from its saved fields; those in ``given`` are already decoded."""
    expected = _annotations(cls)
    saved = data.keys() - {"type"}
    if missing := expected.keys() - saved:
        raise LoadError(f"{cls.__name__} lacks the field {min(missing)!r}.")
    if unknown := saved - expected.keys():
        raise LoadError(f"{cls.__name__} has no field {show(min(unknown))}.")
    values = dict(given)
    for name, annotation in expected.items():
        if name not in given:
            where = f"{cls.__name__}.{name}"
            values[name] = decode(data[name], where, depth + 1)
            if not _conforms(values[name], annotation):
                raise LoadError(f"{where} can't be {show(data[name])}.")
            if annotation is float:
                values[name] = float(cast(float, values[name]))
    try:
        return cls(**values)
    except Exception as error:  # a record's own validators
        raise LoadError(f"{cls.__name__} is impossible: {str(error.args[0] if error.args else error)[:200]}") from error


def _class_for(name: object, where: str) -> type:
    if not isinstance(name, str):
        raise LoadError(f"{where} holds an object that is neither a card nor a record with a 'type'.")
    if name not in CLASSES and "." in name:
        _load_installed_owner(name)
    if (cls := CLASSES.get(name)) is None:
        raise LoadError(f"{where} has the unknown type {show(name)}. Install its plugin, or pass it in plugins=[...].")
    return cls


def _load_installed_owner(name: str) -> None:
    """A lone event or action has no list of plugins, so try those installed from the package of its class."""
    for plugin, (entry, *_) in entry_points().items():
        if name not in CLASSES and entry.module.partition(".")[0] == name.partition(".")[0]:
            try:
                find(plugin)
            except UnoError:
                continue


@functools.lru_cache(maxsize=512)
def _annotations(cls: type) -> dict[str, Any]:
    try:
        hints = typing.get_type_hints(cls)
    except NameError:
        try:
            hints = typing.get_type_hints(cls, localns={"Rules": Rules, "Effect": Effect, "Decision": Decision})
        except NameError:  # a plugin's annotations name something that exists only for its type checker
            hints = {}
    return {field.alias or field.name: hints.get(field.name, Any) for field in fields(cls)}


def _conforms(value: object, annotation: Any) -> bool:
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Union, types.UnionType):
        return any(_conforms(value, argument) for argument in arguments)
    if origin is Literal:
        return any(type(value) is type(argument) and value == argument for argument in arguments)
    if origin is tuple:
        if not isinstance(value, tuple):
            return False
        wanted = arguments[:1] * len(value) if arguments[-1:] == (...,) else arguments
        return len(value) == len(wanted) and all(map(_conforms, value, wanted))
    if annotation is int:
        return type(value) is int
    if annotation is float:
        return type(value) in (int, float)
    return annotation is Any or origin is not None or not isinstance(annotation, type) or isinstance(value, annotation)
