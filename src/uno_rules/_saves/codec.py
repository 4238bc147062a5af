"""One codec for every frozen value: to plain JSON data, and back with each type checked."""

from __future__ import annotations

import functools
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import attrs

from .._effects.prompts import Prompt
from .._engine.asking import Asking, AskingForPlay, decision_for
from .._model.cards import Card
from .._model.errors import LoadError, ParseError, PluginError, show
from .._model.limits import MAX_INTEGER, MAX_NESTING
from .._model.saveable import plugin_tag
from .._plugins.inspection import CheckedPlugin
from .._rules.rules import Rules
from .classes import classes_for
from .format import CORE, Format, Storable, is_core
from .rule_sets import decode_rules, encode_rules

Json: TypeAlias = Any
CARD_SHAPE = '{"card": "red 1"}'
_ANY_CARD = Card("red", "1")


@attrs.frozen
class Field:
    """How one field of a value is saved."""

    #: Its class and key, for messages.
    where: str
    #: Its name in the class's constructor.
    argument: str
    attribute: attrs.Attribute[Any]
    annotation: Any
    #: Whether a decoded value fits the annotation.
    fits: Callable[[Any], bool]
    #: Whether it is left out while it has its default.
    is_optional: bool


@functools.lru_cache(maxsize=512)
def layout(cls: type, form: Format = CORE) -> tuple[str, dict[str, Field]]:
    """Return a class's tag, and its fields by key."""
    attributes = {field.alias: field for field in attrs.fields(cls) if field.init}
    tag = form.tags.get(cls) or plugin_tag(cls)
    keys = form.pinned[tag][1] if cls in form.tags else " ".join(attributes)
    try:
        hints = typing.get_type_hints(cls)
    except NameError:  # a plugin's annotations name something that only its type checker has
        hints = {}
    fields = {}
    for entry in keys.split():
        key, _, renamed = entry.removesuffix("?").partition("=")
        attribute = attributes[renamed or key]
        annotation = hints.get(attribute.name, Any)
        fields[key] = Field(
            where=f"{cls.__name__}.{key}",
            argument=renamed or key,
            attribute=attribute,
            annotation=annotation,
            fits=_test_for(annotation),
            is_optional=entry.endswith("?"),
        )
    return tag, fields


@attrs.frozen
class Codec:
    """Writes and reads the values of one game."""

    form: Format = CORE
    #: The plugin objects that the host passed to `loads`.
    given: Sequence[CheckedPlugin] = ()

    def encode(self, value: object) -> Json:
        """Return the value as JSON data.

        A card becomes ``{"card": text}``, a tuple a list, and an instance of one of the frozen
        classes an object with a ``type``.
        """
        if isinstance(value, Card):
            return {"card": str(value)}
        if isinstance(value, tuple):
            return [self.encode(item) for item in value]
        if isinstance(value, Rules):
            return encode_rules(value)
        if type(value) is Asking or type(value) is AskingForPlay:
            return self.encode(value.prompt)
        cls: type = type(value)
        if not attrs.has(cls):
            return value
        tag, fields = layout(cls, self.form)
        if cls not in self.form.tags:
            self._check_readable(value)
        data = {"type": tag}
        for key, field in fields.items():
            held = getattr(value, field.attribute.name)
            if not (field.is_optional and held == field.attribute.default):
                data[key] = self.encode(held)
        return data

    def _check_readable(self, value: object) -> None:
        """Never write a plugin's value that loading would refuse, or take for another."""
        cls: type = type(value)
        tag, fields = layout(cls)
        culprit = f"The plugin in the module {cls.__module__!r}"
        for key, field in fields.items():
            held = getattr(value, field.attribute.name)
            if not field.fits(_as_loaded(held)):
                what = f"has {show(held)} in {cls.__name__}.{key}, so it could not be loaded"
                raise PluginError(f"{culprit} {what}. Make the annotation and the value agree.")
        if len(classes_for(tag)) > 1:
            raise PluginError(f"{culprit} {_namesakes(tag)}")

    def decode(self, data: Json, where: str, depth: int = 0) -> Any:
        if depth > MAX_NESTING:
            raise LoadError(f"The save is nested more than {MAX_NESTING} deep.")
        kind = type(data)
        if kind is dict:
            if len(data) == 1 and "card" in data:
                return _card(data["card"], where)
            return self.build(self._class_for(data.get("type"), where), data, depth)
        if kind is list:
            return tuple([self.decode(item, where, depth + 1) for item in data])
        if kind in (int, float) and not abs(data) <= MAX_INTEGER:
            raise LoadError(f"{where} holds {show(data)}, which is out of range.")
        return data

    def build(self, cls: type, data: Mapping[str, Json], depth: int = 0) -> Any:
        """Make an instance from its saved fields. Any rules come first, to load their plugins."""
        _, fields = layout(cls, self.form)
        saved = data.keys() - {"type"}
        if saved != fields.keys():
            if missing := [key for key in fields.keys() - saved if not fields[key].is_optional]:
                raise LoadError(f"{cls.__name__} lacks the field {min(missing)!r}.")
            if unknown := saved - fields.keys():
                raise LoadError(f"{cls.__name__} has no field {show(min(unknown))}.")
        values: dict[str, Any] = {}
        if "rules" in fields and fields["rules"].annotation is Rules:
            values["rules"] = decode_rules(data["rules"], self.given)
        for key, field in fields.items():
            if key in saved and key not in values:
                values[field.argument] = self._field(cls, field, data[key], depth)
        try:
            return cls._restored(values) if issubclass(cls, Storable) else cls(**values)
        except Exception as error:  # a class's own validators
            why = str(error.args[0] if error.args else error)[:200]
            raise LoadError(f"{cls.__name__} is impossible: {why}") from error

    def _field(self, cls: type, field: Field, data: Json, depth: int) -> Any:
        value = self.decode(data, field.where, depth + 1)
        if field.argument == "pending" and isinstance(value, Prompt) and is_core(cls):
            value = decision_for(value)
        if not field.fits(value):
            raise LoadError(f"{field.where} can't be {show(data)}.{_shape(field)}")
        return float(value) if field.annotation is float else value

    def fill_in_defaults(self, data: dict[str, Json]) -> None:
        """Add the keys that this value leaves out, where their fields have defaults."""
        _, fields = layout(self._class_for(data.get("type"), "The data"))
        for key, field in fields.items():
            default: Any = field.attribute.default
            if isinstance(default, attrs.Factory):  # type: ignore[arg-type]
                default = attrs.NOTHING if default.takes_self else default.factory()
            if default is not attrs.NOTHING:
                data.setdefault(key, self.encode(default))

    def _class_for(self, tag: object, where: str) -> type:
        if not isinstance(tag, str):
            what = "an object that is neither a card nor a value with a 'type'"
            raise LoadError(f"{where} holds {what}.")
        if tag in self.form.pinned:
            return self.form.pinned[tag][0]
        found = classes_for(tag)
        if len(found) > 1:
            raise LoadError(f"A plugin {_namesakes(tag)}")
        if not found:
            cure = "Install its plugin, or pass it in plugins=[...]."
            raise LoadError(f"{where} has the unknown type {show(tag)}. {cure}")
        return found[-1]


def _namesakes(tag: str) -> str:
    return f"has several classes that are saved as {tag}. Give each a saved_as of its own."


def _shape(field: Field) -> str:
    """People often write a card as bare text, so a refusal shows the right form."""
    if field.fits(_ANY_CARD):
        return f" A card is written as {CARD_SHAPE}."
    return f" Cards are written as [{CARD_SHAPE}]." if field.fits((_ANY_CARD,)) else ""


def _as_loaded(value: object) -> object:
    """JSON has one kind of number, so 3.0 comes back as 3."""
    if isinstance(value, tuple):
        return tuple(map(_as_loaded, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


# A save names the same few cards again and again.
_parsed_card = functools.lru_cache(maxsize=4096)(Card.parse)


def _card(text: Any, where: str) -> Card:
    try:
        return _parsed_card(text) if type(text) is str and len(text) < 250 else Card.parse(text)
    except ParseError as error:
        raise LoadError(f"In {where}: {error}") from None


def _test_for(annotation: Any) -> Callable[[Any], bool]:
    """A function that says whether a value has this type. What it can't judge passes."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Literal:
        allowed = [(type(argument), argument) for argument in arguments]
        return lambda value: (type(value), value) in allowed
    if origin in (typing.Union, types.UnionType):
        tests = [*map(_test_for, arguments)]
        return lambda value: any(test(value) for test in tests)
    if origin is tuple and arguments == (Card, ...):  # most of a save, so it has a short cut
        return lambda value: isinstance(value, tuple) and set(map(type, value)) <= {Card}
    if origin is tuple and arguments[-1:] == (...,):
        test = _test_for(arguments[0])
        return lambda value: isinstance(value, tuple) and all(map(test, value))
    if origin is tuple:
        tests = [*map(_test_for, arguments)]
        return lambda value: (
            isinstance(value, tuple)
            and len(value) == len(tests)
            and all(test(item) for test, item in zip(tests, value, strict=True))
        )
    if annotation is int:
        return lambda value: type(value) is int
    if annotation is float:
        return lambda value: type(value) in (int, float)
    if annotation is Any or origin is not None or not isinstance(annotation, type):
        return lambda value: True
    return lambda value: isinstance(value, annotation)
