"""Calling hooks: one typed attribute for each, which checks the result and names the culprit."""

from __future__ import annotations

import functools
import inspect
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NoReturn, ParamSpec, TypeVar

import pluggy

from .. import hookspecs as hooks
from .._model.cards import Card
from .._model.errors import PluginError, SetupError, show
from .._model.info import Options
from . import results
from .blame import fault, is_attributed, located, owners
from .declarations import DeckWrapper, Declarations, FirstDeck, Library, PrintedMeanings
from .inspection import CheckedPlugin

_P = ParamSpec("_P")
_T = TypeVar("_T")


def _names(registered: Iterable[str]) -> list[str]:
    """The plugins behind these registrations, the latest first. Declarations have a suffix."""
    names = [name.partition(" ")[0] for name in registered if not name.startswith("<")]
    return [*dict.fromkeys(reversed(names))]


class Hook(Generic[_P, _T]):
    """One hook of one rule set. Call it with the keywords of its specification."""

    def __init__(
        self,
        manager: pluggy.PluginManager,
        spec: Callable[_P, object],
        read: Callable[[Any, Mapping[str, Any]], _T],
    ) -> None:
        self.name = spec.__name__
        self._caller: pluggy.HookCaller = getattr(manager.hook, self.name)
        impls = self._caller.get_hookimpls()
        self._read = read
        self._everyone = _names(name for name, _ in manager.list_name_plugin())
        #: The plugins that implement it, the latest first.
        self.authors = _names(impl.plugin_name for impl in impls)
        # Each round ends with several hooks that are usually left to their defaults.
        is_left_to_its_default = [impl.function for impl in impls] == [spec]
        self._call: Callable[..., object] = spec if is_left_to_its_default else self._caller

    def __call__(self, *_: _P.args, **arguments: _P.kwargs) -> _T:
        try:
            result = self._call(**arguments)
        except Exception as error:
            self._fail(error, is_set_up=arguments.keys().isdisjoint(["table", "state", "view"]))
        try:
            return self._read(result, arguments)
        except results.Wrong as wrong:
            hint = " A wrapper must return its result." if result is None else ""
            what = f"must return {wrong} from {self._asked(arguments)}, not {show(result)}.{hint}"
            raise self.fault(what) from None
        except results.Unusable as unusable:
            name, why = unusable.args
            raise self.fault(f"returns {name} from {self._asked(arguments)}, but {why}.") from None

    def _asked(self, arguments: Mapping[str, object]) -> str:
        return f"{self.name} for {arguments['card']}" if "card" in arguments else self.name

    def if_used(self) -> Hook[_P, _T] | None:
        """``None`` if no plugin has this hook, so that a game without it pays for no call."""
        return self if self.authors else None

    def fault(self, what: str) -> PluginError:
        """An error about the plugins that implement this hook."""
        return fault(self.authors or self._everyone, what)

    def _fail(self, error: Exception, *, is_set_up: bool) -> NoReturn:
        if is_attributed(error) or (is_set_up and isinstance(error, SetupError)):
            raise error
        running = {frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)}
        raisers = []
        for impl in self._caller.get_hookimpls():
            function = inspect.unwrap(getattr(impl.function, "adapted", impl.function))
            if getattr(function, "__code__", None) in running:
                raisers.append(impl.plugin_name)
        suspects = _names(raisers)[-1:] or self.authors or self._everyone
        raise fault(suspects, f"failed in {self.name}: {located(error)}") from error


class Hooks:
    """The hooks of one rule set, with a plugin manager of its own."""

    def __init__(
        self, plugins: Sequence[CheckedPlugin], options: Options, library: Library
    ) -> None:
        self._plugins, self._library = plugins, library
        manager = _new_manager()
        #: Each plugin's declarations of cards, in order.
        self.declarations: list[Declarations] = []
        for plugin in plugins:
            _add(manager, plugin, options, library, self.declarations)
        self.printed = PrintedMeanings(self.declarations, library)
        manager.register(self.printed, "<printed>")
        _add_defaults(manager)

        # Asked once, when the rule set is built.
        self.deck = Hook(manager, hooks.uno_deck, results.cards)
        self.card_effects = Hook(manager, hooks.uno_card_effects, results.effects)
        self.card_points = Hook(manager, hooks.uno_card_points, results.points_if_any)
        self.names_color = Hook(manager, hooks.uno_names_color, results.flag)
        self.matches = Hook(manager, hooks.uno_matches, results.flag)
        self.turn_up = Hook(manager, hooks.uno_turn_up, results.fate)
        self.first_card = Hook(manager, hooks.uno_first_card, results.effects)
        self.last_card = Hook(manager, hooks.uno_last_card, results.effects)
        self.draw_effects = Hook(manager, hooks.uno_draw_effects, results.effects)
        self.answers = Hook(manager, hooks.uno_answers, results.flag)
        self.card_answer = Hook(manager, hooks.uno_card_answer, results.card_answer)
        self.penalty_skips = Hook(manager, hooks.uno_penalty_skips, results.flag)
        self.seats = Hook(manager, hooks.uno_seats, results.player_counts)
        self.teams = Hook(manager, hooks.uno_teams, results.teams)
        self.plays_on = Hook(manager, hooks.uno_plays_on, results.flag)
        self.allows_challenges = Hook(manager, hooks.uno_allows_challenges, results.flag)
        self.catch_penalty = Hook(manager, hooks.uno_catch_penalty, results.count)
        self.numbered_memory = Hook(manager, hooks.uno_numbered_memory, results.numbered_memory)
        self.plain_hooks = Hook(manager, hooks.uno_plain_hooks, results.words)
        self.check_rules = Hook(manager, hooks.uno_check_rules, results.nothing)

        # Asked now and then, in every game.
        self.is_bluff = Hook(manager, hooks.uno_is_bluff, results.flag)
        self.help = Hook(manager, hooks.uno_help, results.texts)
        self.why_no_answer = Hook(manager, hooks.uno_why_no_answer, results.reason)
        self.hand_points = Hook(manager, hooks.uno_hand_points, results.points)
        self.score_round = Hook(manager, hooks.uno_score_round, results.gains)
        self.winners = Hook(manager, hooks.uno_winners, results.seats)

        # Each of these is None unless a plugin has it.
        self.blocks_penalty = Hook(manager, hooks.uno_blocks_penalty, results.flag).if_used()
        self.take_count = Hook(manager, hooks.uno_take_count, results.count).if_used()
        self.card_received = Hook(manager, hooks.uno_card_received, results.nothing).if_used()
        self.extra_moves = Hook(manager, hooks.uno_extra_moves, results.offers).if_used()
        self.forbids = Hook(manager, hooks.uno_forbids, results.reason).if_used()
        self.says_uno = Hook(manager, hooks.uno_says_uno, results.flag).if_used()
        self.sees_hand = Hook(manager, hooks.uno_sees_hand, results.flag).if_used()
        self.move_made = Hook(manager, hooks.uno_move_made, results.nothing).if_used()
        self.round_started = Hook(manager, hooks.uno_round_started, results.nothing).if_used()
        self.turn_started = Hook(manager, hooks.uno_turn_started, results.nothing).if_used()
        self.turn_ending = Hook(manager, hooks.uno_turn_ending, results.nothing).if_used()
        self.player_joined = Hook(manager, hooks.uno_player_joined, results.nothing).if_used()
        self.kept_aside = Hook(manager, hooks.uno_kept_aside, results.cards).if_used()
        self.round_ended = Hook(manager, hooks.uno_round_ended, results.nothing).if_used()
        self.advise = Hook(manager, hooks.uno_advise, results.moves).if_used()
        self.is_eliminated = Hook(manager, hooks.uno_is_eliminated, results.flag).if_used()

    def fault(self, value: object, what: str) -> PluginError:
        """An error about the plugin that defines this effect, event or memory."""
        return fault(owners([*self._library.lenders, *self._plugins], value), what)

    def blame(self, value: object, error: Exception) -> NoReturn:
        """Raise an effect's exception as the fault of its plugin."""
        if is_attributed(error):
            raise error
        raise self.fault(value, f"failed in {type(value).__name__}: {located(error)}") from error


def _new_manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    return manager


def _add_defaults(manager: pluggy.PluginManager) -> None:
    """The default answers go in last, so that even a plugin's ``trylast`` hook beats them."""
    manager.register(hooks, "<defaults>")


def _add(
    manager: pluggy.PluginManager,
    plugin: CheckedPlugin,
    options: Options,
    library: Library,
    declared: list[Declarations],
) -> None:
    """Register a plugin. Its declarations come just before it, so that its own hooks win."""
    name = plugin.info.name
    if hooks.uno_cards.__name__ not in plugin.hooks:
        _register(manager, plugin)
        return
    alone = _new_manager()
    _register(alone, plugin)
    _add_defaults(alone)
    cards = Hook(alone, hooks.uno_cards, results.specs)
    declarations = Declarations(name, lambda deck: cards(options=options, deck=deck), library)
    declared.append(declarations)
    manager.register(declarations, f"{name} (cards)")
    own_deck: Sequence[Card] = ()
    if plugin.info.kind == "variant" and plugin.info.base is None:
        _register(manager, plugin)
        own_deck = _own_deck(alone, options)
        manager.register(FirstDeck(declarations.changed(own_deck)), f"{name} (deck)")
    else:
        manager.register(DeckWrapper(declarations.changed), f"{name} (deck)")
        _register(manager, plugin)
    # The check comes last, so that it also sees the cards that the plugin's own wrapper adds.
    check = functools.partial(declarations.checked, others=declared, may_lack_kinds=bool(own_deck))
    manager.register(DeckWrapper(check), f"{name} (check)")


def _own_deck(alone: pluggy.PluginManager, options: Options) -> tuple[Card, ...]:
    """The deck that an edition lists by itself. If it wraps the hook, that comes later."""
    impls = getattr(alone.hook, hooks.uno_deck.__name__).get_hookimpls()
    if any(impl.wrapper or impl.hookwrapper for impl in impls):
        return ()
    hook = Hook(alone, hooks.uno_deck, results.cards)
    deck = hook(options=options)
    for card in deck:
        if not isinstance(card, Card):
            raise hook.fault(f"makes a deck with {show(card)}. Use a Card.")
    return deck


def _register(manager: pluggy.PluginManager, plugin: CheckedPlugin) -> None:
    try:
        manager.register(plugin.functions, plugin.info.name)
        manager.check_pending()
    except (pluggy.PluginValidationError, ValueError) as error:
        raise PluginError(f"The plugin {plugin.info.name!r} is refused: {error}") from error
    for caller in manager.get_hookcallers(plugin.functions) or ():
        for impl in caller.get_hookimpls():  # see `_plain_function` in inspection.py
            impl.argnames = getattr(impl.function, "argnames", impl.argnames)  # type: ignore[misc]
