"""Checking one plugin alone: its hooks and its `Info`."""

import inspect
import re
import sys
from collections.abc import Callable, Iterator
from inspect import Parameter
from types import MethodType, ModuleType
from typing import Any

import attrs

from .. import hookspecs
from .._built_in import BUILT_IN
from .._effects.specs import CardSpec
from .._model.errors import PluginError, SetupError, show, suggest
from .._model.info import Info, Option, checked_value
from .._model.limits import MAX_DECK, MAX_ROUNDS, MAX_SCORE, MAX_SEATS
from .._model.saveable import why_unsaveable
from .parameters import parameters_of

_INFO = hookspecs.uno_info.__name__
_CARDS = hookspecs.uno_cards.__name__
_MARK = f"{hookspecs.PROJECT}_impl"  # the attribute that @hookimpl sets
#: The whole numbers of an `Info`, each with its largest value.
_LARGEST = {
    "hand_size": MAX_DECK,
    "rounds": MAX_ROUNDS,
    "target_score": MAX_SCORE,
    "version": MAX_SCORE,
}


@attrs.frozen(eq=False)
class CheckedPlugin:
    """A checked plugin."""

    source: object
    info: Info
    #: The modules that hold its code.
    modules: frozenset[str]
    #: The names of the hooks that it implements.
    hooks: frozenset[str]
    #: Those hooks as plain functions, in the one form that every version of pluggy reads alike.
    functions: ModuleType
    installed: bool
    #: The plain fields of an object that the host gave, each as a text such as ``points=3``.
    parameters: tuple[str, ...]

    @property
    def home(self) -> str:
        """The module that it is, or that defines it."""
        if isinstance(self.source, ModuleType):
            return self.source.__name__
        return getattr(self.source, "__module__", "")

    @property
    def as_given(self) -> object:
        """What a host passes to get it: its name, or the object itself."""
        return self.info.name if self.installed else self.source

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.source, ModuleType) and BUILT_IN.get(self.info.name) == self.home

    def owns(self, module: str) -> bool:
        """Whether that module is the plugin's own, or in the same third-party package."""
        packages = {own.partition(".")[0] for own in self.modules} - {"uno_rules"}
        return module.partition(".")[0] in packages or module in self.modules

    def imports(self, cls: type) -> bool:
        """Whether its code imports this class's package, or anything from that package."""
        package = cls.__module__.partition(".")[0]
        for module in filter(None, map(sys.modules.get, self.modules)):
            for value in [*vars(module).values()]:
                home = inspect.getmodule(value)
                if home and home.__name__.partition(".")[0] == package != "uno_rules":
                    return True
                if value is cls or home is sys.modules.get(cls.__module__, False):
                    return True
        return False


def inspected(source: object, name: str, *, installed: bool) -> CheckedPlugin:
    """Find and check the hooks of a module or an object."""
    for spec in source if isinstance(source, list | tuple) else [source]:
        if isinstance(spec, CardSpec):
            hook = f"@hookimpl def {_CARDS}(self): return [CardSpec({spec.kind!r}, ...)]"
            raise SetupError(f"A CardSpec is not a plugin. Return it from a hook of one: {hook}")
    if isinstance(source, type):
        for attribute, value in vars(source).items():
            if inspect.isfunction(value) and attribute.startswith("uno_"):
                cure = f"Give an instance of it: {source.__name__}()."
                raise PluginError(f"The plugin {name!r} is a class with methods. {cure}")
    modules = {source.__name__} if isinstance(source, ModuleType) else set()
    functions = ModuleType(name)
    by_hook: dict[str, Callable[..., object]] = {}
    for attribute, function, marks in _candidates(source):
        hook = (marks or {}).get("specname") or attribute
        if hook not in hookspecs.SPECS and marks and marks.get("optionalhook"):
            continue  # it is meant for another version of the library
        if fault := _hook_fault(hook, function, marks):
            raise PluginError(f"The plugin {name!r} {fault}")
        by_hook[hook] = function
        modules.add(getattr(function, "__module__", None) or type(source).__module__)
        setattr(functions, attribute, _plain_function(hook, function, marks or {}))

    if not by_hook and (installed or isinstance(source, ModuleType)):
        raise PluginError(f"The plugin {name!r} has no hooks. Decorate each with @hookimpl.")
    if not by_hook:
        cure = "Give a name, or a module or object with hooks."
        raise SetupError(f"{show(source)} is not a plugin. {cure}")
    info = _checked_info(name, by_hook.get(_INFO))
    parameters = () if installed else parameters_of(source)
    return CheckedPlugin(
        source, info, frozenset(modules), frozenset(by_hook), functions, installed, parameters
    )


def _candidates(source: object) -> Iterator[tuple[str, Any, dict[str, Any] | None]]:
    """Whatever is marked as a hook or looks like one: its name, its value, and its marks."""
    for attribute in dir(source):
        static = inspect.getattr_static(source, attribute, None)
        if isinstance(static, property):
            if attribute in hookspecs.SPECS:
                yield attribute, static, _marks(static.fget)
            continue
        marks = _marks(static)
        is_a_function = inspect.isroutine(static)
        looks_like_one = attribute.startswith("uno_") and is_a_function
        if marks or looks_like_one or (attribute in hookspecs.SPECS and callable(static)):
            function = getattr(source, attribute)
            yield attribute, function, marks or _marks(function)


def _marks(value: object) -> dict[str, Any] | None:
    if isinstance(value, staticmethod | classmethod | MethodType) and _MARK not in dir(value):
        value = value.__func__
    marks = getattr(value, _MARK, None) if callable(value) or inspect.isroutine(value) else None
    return marks if isinstance(marks, dict) else None


def _hook_fault(hook: str, function: Any, marks: dict[str, Any] | None) -> str | None:
    if hook not in hookspecs.SPECS:
        return f"has {hook}, but there is no such hook. {suggest(hook, hookspecs.SPECS)}"
    if not callable(function):
        return f"has {hook}, which can't be called. Make it a plain function or method."
    if not marks:
        return f"has {hook} without its decorator. Put @hookimpl above it."
    inner = inspect.unwrap(function)
    if inspect.iscoroutinefunction(inner) or inspect.isasyncgenfunction(inner):
        return f"has {hook} as async def, and nothing would await it. Use a plain def."
    is_wrapper = marks.get("wrapper") or marks.get("hookwrapper")
    if inspect.isgeneratorfunction(function) and not is_wrapper:
        cure = "Return a list, or use @hookimpl(wrapper=True) to wrap the earlier answer."
        return f"yields in {hook}. {cure}"
    if is_wrapper and not inspect.isgeneratorfunction(function):
        return f"has {hook} as a wrapper, but it never yields. Get the earlier answer with (yield)."
    if hook in (_INFO, _CARDS) and is_wrapper:
        return f"wraps {hook}, which is asked of each plugin alone. Use a plain @hookimpl."
    return _arguments_fault(hook, function)


def _arguments_fault(hook: str, function: Callable[..., object]) -> str | None:
    offered = inspect.signature(hookspecs.SPECS[hook]).parameters
    for name, argument in inspect.signature(function).parameters.items():
        if name not in offered and argument.default is argument.empty:
            return f"takes {name!r} in {hook}, which has no such argument. {suggest(None, offered)}"
        if name in offered and argument.kind is argument.KEYWORD_ONLY:
            return f"takes {name!r} in {hook} by keyword only. Remove the * before it."
    return None


def _plain_function(hook: str, function: Any, marks: dict[str, Any]) -> object:
    """Return a hook as a function that every version of pluggy calls alike.

    Versions differ on callables that aren't functions, and on arguments that have defaults. Such a
    hook is wrapped in a function whose ``argnames`` says which arguments pluggy is to pass.
    """
    arguments = inspect.signature(function).parameters
    has_defaults = any(argument.default is not argument.empty for argument in arguments.values())
    is_plain = inspect.isfunction(function) and not hasattr(function, "__wrapped__")
    if is_plain and not has_defaults and _marks(function):
        return function
    offered = inspect.signature(hookspecs.SPECS[hook]).parameters
    names = [name for name in arguments if name in offered]
    positional = sum(arguments[name].kind is Parameter.POSITIONAL_ONLY for name in names)

    def call(*values: object) -> Any:
        keywords = dict(zip(names[positional:], values[positional:], strict=True))
        return function(*values[:positional], **keywords)

    def wrap(*values: object) -> Any:
        return (yield from call(*values))

    adapter = wrap if inspect.isgeneratorfunction(function) else call
    vars(adapter).update({_MARK: marks, "argnames": tuple(names), "adapted": function})
    return adapter


def _checked_info(name: str, describe: Callable[..., Any] | None) -> Info:
    try:
        info: Info = describe() if describe else Info(name)
        fault = _info_fault(info)
    except Exception as error:
        raise PluginError(f"The plugin {name!r} failed in {_INFO}: {error}") from error
    if fault:
        raise PluginError(f"The plugin {name!r} has a wrong {_INFO}: {fault}.")
    return info


def _info_fault(info: object) -> str | None:
    if not isinstance(info, Info):
        return f"it must return an Info, not {show(info)}"
    if not (isinstance(info.name, str) and re.fullmatch(r"[\w.-]{1,100}", info.name)):
        return f"the name must be one word, not {show(info.name)}"
    if not isinstance(info.title, str):
        return f"title must be text, not {show(info.title)}"
    if info.kind not in ("variant", "house_rule"):
        return f"kind must be 'variant' or 'house_rule', not {show(info.kind)}"
    if info.base is not None and info.kind != "variant":
        return "only an edition has a base; add kind='variant'"
    players = (2, 2) if info.players is None else info.players
    if not (type(players) is tuple and [*map(type, players)] == [int, int]):
        return f"players must be a pair such as (2, 10), not {show(players)}"
    if not 2 <= players[0] <= players[1] <= MAX_SEATS:
        return f"players must rise from at least 2 to at most {MAX_SEATS}, not {players}"
    for field, most in _LARGEST.items():
        value = getattr(info, field)
        is_left_out = value is None and field != "version"
        if not (is_left_out or (type(value) is int and 1 <= value <= most)):
            return f"{field} must be a whole number from 1 to {most}, not {show(value)}"
    for field in ("reverse_skips", "low_score_wins"):
        if not isinstance(getattr(info, field), bool | None):
            return f"{field} must be True or False"
    for color, fill in info.colors:
        if not (isinstance(fill, str) and re.fullmatch("#[0-9a-fA-F]{6}", fill)):
            return f"the colour {show(color)} must be given as '#rrggbb', not as {show(fill)}"
    for option in info.options:
        if not isinstance(option, Option) or not isinstance(option.name, str):
            return f"options must be a list of Option, not of {show(option)}"
        if why := why_unsaveable((option.default, option.choices)):
            return f"the option {option.name!r} can't be saved: {why}"
        if not all(isinstance(text, str) for text in (option.title, *dict(option.labels).values())):
            return f"the title and the labels of the option {option.name!r} must be text"
        for value in (option.default, *option.suggested):
            checked_value(option, value)
    return None
