"""A lobby's menu: all that can be chosen, and why some of it can't.

Making a rule set takes far longer than listing it. So a choice works out where it leads only when
that is read.
"""

from __future__ import annotations

import functools
import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import attrs

from .._model.errors import PluginError, SetupError
from .._model.info import Option
from .._model.messages import translatable
from .._plugins.discovery import available, find
from .._plugins.inspection import CheckedPlugin
from .._rules.combining import plugins_for, usual_for
from .._text.catalogues import Folder
from .._text.claims import is_as_described, options_in_force, target_decides
from .._text.explaining import option_label
from .._text.narration import Narrator, narrator_of_plugins

if TYPE_CHECKING:
    from ._settings import Settings

_Kind = Literal["variant", "house_rule", "option", "setting"]
#: What is set, by the kind and the key of its entry.
_Parts = dict[tuple[_Kind, str], Any]

#: The three numbers, each described as an option is.
_NUMBERS = (
    Option(
        "hand_size",
        None,
        translatable("The cards that each player is dealt."),
        title=translatable("Cards in a hand"),
        suggested=(3, 5, 7, 10),
    ),
    Option(
        "target_score",
        None,
        translatable("The score that ends the game, unless it lasts a number of rounds."),
        title=translatable("Target score"),
        suggested=(100, 250, 500, 1000),
    ),
    Option(
        "rounds",
        None,
        translatable("How long the game lasts."),
        title=translatable("Rounds"),
        labels={None: translatable("until the target score")},
        suggested=(None, 1, 3, 5),
    ),
)


@attrs.frozen(slots=False, eq=False)
class MenuChoice:
    """One value of a `MenuEntry`."""

    #: An edition's name, ``False`` or ``True`` for a house rule, or an option's or number's value.
    value: Any
    #: What players read for it.
    label: str
    #: Whether it is the value in force.
    is_chosen: bool
    _change: _Change = attrs.field(repr=False)

    @property
    def settings(self) -> Settings | None:
        """The settings that it leads to; ``None`` if it doesn't go with the other choices."""
        return None if isinstance(self._outcome, Exception) else self._outcome

    @functools.cached_property
    def why_not(self) -> str | None:
        """For players, what it clashes with and why; ``None`` if it can be chosen."""
        if isinstance(self._outcome, Exception):
            return self._change.why_not(self, self._outcome)
        return None

    @functools.cached_property
    def _outcome(self) -> Settings | Exception:
        return self._change.start if self.is_chosen else self._change.to(self.value)


@attrs.frozen(eq=False)
class MenuEntry:
    """One thing that can be set."""

    #: ``"variant"``, ``"house_rule"``, ``"option"``, or ``"setting"`` for the three numbers.
    kind: _Kind
    #: The name of the house rule, option or number. For the edition it is ``"variant"``.
    key: str
    #: Its name for players.
    title: str
    #: A sentence about it.
    about: str
    #: Its values, of which exactly one is chosen.
    choices: tuple[MenuChoice, ...]


def menu_of(settings: Settings, language: str, locale: Folder | None) -> tuple[MenuEntry, ...]:
    rules = settings.rules()
    in_use = rules._plugins
    plugins = {plugin.info.name: plugin for plugin in (*_installed(tuple(sys.path)), *in_use)}
    homes = dict.fromkeys(plugin.home for plugin in (*reversed(in_use), *plugins.values()))
    say = narrator_of_plugins(language, tuple(homes), locale)

    def entry(
        kind: _Kind, key: str, title: str, about: str, labels: Mapping[Any, str], chosen: object
    ) -> MenuEntry:
        change = _Change(settings, kind, key, title, plugins, say)
        choices = [MenuChoice(value, labels[value], value == chosen, change) for value in labels]
        return MenuEntry(kind, key, title, about, tuple(choices))

    def entry_for(kind: _Kind, option: Option, chosen: object) -> MenuEntry:
        labels = _distinct({v: option_label(say, option, v) for v in _offered(option, chosen)})
        return entry(kind, option.name, say(option.title), say(option.description), labels, chosen)

    infos = [plugin.info for plugin in plugins.values()]
    titles = _distinct({info.name: say(info.title) for info in infos if info.kind == "variant"})
    edition = plugins[rules.variant]
    about = say(edition.info.description) if is_as_described(rules, edition) else ""
    entries = [entry("variant", "variant", say("Edition"), about, titles, rules.variant)]
    switch = {False: say("off"), True: say("on")}
    for info in infos:
        if info.kind != "variant":
            words = say(info.title), say(info.description)
            is_on = info.name in rules.house_rules
            entries.append(entry("house_rule", info.name, *words, switch, is_on))
    usual = usual_for(in_use)
    entries += [entry_for("option", o, rules.options[o.name]) for o in options_in_force(rules)]
    # Where the rules name a number of rounds, no game is played to a target.
    has_a_target = usual.rounds is None and rules.has_points
    for number in _NUMBERS:
        if number.name == "target_score" and not target_decides(rules):
            continue
        suggested = [value for value in number.suggested if value is not None or has_a_target]
        default = getattr(usual, number.name) or (None if has_a_target else 1)
        number = attrs.evolve(number, default=default, suggested=suggested)
        entries.append(entry_for("setting", number, getattr(rules, number.name)))
    return tuple(entries)


@functools.lru_cache(maxsize=8)
def _installed(path: tuple[str, ...]) -> tuple[CheckedPlugin, ...]:
    return tuple(find(info.name) for info in available())


def _offered(option: Option, chosen: object) -> Sequence[Any]:
    """The values to list, which always include the default and the one in force."""
    if option.choices:
        return option.choices
    default, values = option.default, [*option.suggested]
    if isinstance(default, bool):
        return [False, True]
    if not values and isinstance(default, int | float):
        half = default // 2 if isinstance(default, int) else default / 2
        values = [half, 2 * default] + [default - 1, default + 1] * isinstance(default, int)
        least = min(default, 0) if option.minimum is None else option.minimum
        most = math.inf if option.maximum is None else option.maximum
        values = [value for value in values if least <= value <= most]
    return sorted({*values, default, chosen}, key=lambda value: (value is not None, value))


def _distinct(labels: dict[Any, str]) -> dict[Any, str]:
    """Values that would read alike also show what they are."""
    texts = [*labels.values()]
    return {v: text if texts.count(text) == 1 else f"{text} ({v})" for v, text in labels.items()}


@attrs.frozen
class _Change:
    """A change to one entry of the menu."""

    start: Settings
    kind: _Kind
    key: str
    title: str
    plugins: Mapping[str, CheckedPlugin]
    say: Narrator

    def to(self, value: Any) -> Settings | Exception:
        if self.kind == "variant":
            return self._to_edition(value)
        return self._tried(self._with(value))

    def why_not(self, choice: MenuChoice, error: Exception) -> str:
        say, title = self.say, self.title
        if self.kind == "variant":
            return say("{title} can't be played.", title=choice.label)
        if choice.value is not True or self.kind != "house_rule":
            title = say("{title} ({value})", title=title, value=choice.label)
        culprit = self._culprit(self._with(choice.value))
        clash = say("{title} doesn't go with {other}.", title=title, other=culprit)
        return say.paragraph(clash, say(getattr(error, "reason", None) or ""))

    def _culprit(self, wanted: _Parts) -> str:
        """The title of another choice without which this one would do; or else the edition's."""
        menu = self.start.menu(self.say._language, locale=self.say._folder)
        titles = {(entry.kind, entry.key): entry.title for entry in menu}
        itself = [("variant", "variant"), (self.kind, self.key)]
        for name, plugin in self.plugins.items():
            if self.kind == "option" and self.key in [o.name for o in plugin.info.options]:
                itself.append(("house_rule", name))
        for other in reversed(wanted):
            without = {part: value for part, value in wanted.items() if part != other}
            may_go = other in titles and other not in itself
            if may_go and not isinstance(self._tried(without), Exception):
                return titles[other]
        return self.say(self.plugins[self.start.rules().variant].info.title)

    def _parts(self) -> _Parts:
        start, rules = self.start, self.start.rules()
        parts: _Parts = {("variant", "variant"): rules.variant}
        parts |= {("house_rule", name): True for name in rules.house_rules}
        parts |= {("option", name): value for name, value in start.options.items()}
        return parts | {("setting", n.name): getattr(start, n.name) for n in _NUMBERS}

    def _with(self, value: Any) -> _Parts:
        return self._parts() | {(self.kind, self.key): value}

    def _to_edition(self, name: str) -> Settings | Exception:
        """Keep each of the other choices that still fits. One may fit only after a later one."""
        kept: _Parts = {("variant", "variant"): name}
        wanted = self._with(name)
        for part in [*wanted, *wanted]:
            more = {other: value for other, value in wanted.items() if other in (*kept, part)}
            if more != kept and not isinstance(self._tried(more), Exception):
                kept = more
        return self._tried(kept)

    def _tried(self, parts: _Parts) -> Settings | Exception:
        """The settings with these parts, or the error. Options go when their rule does."""

        def of_kind(wanted: _Kind) -> Iterator[tuple[str, Any]]:
            return ((key, value) for (kind, key), value in parts.items() if kind == wanted)

        edition = self.plugins[parts["variant", "variant"]]
        house_rules = [self.plugins[name] for name, is_on in of_kind("house_rule") if is_on]
        try:
            declared = usual_for(plugins_for(edition, house_rules)).options
            return type(self.start)(
                edition.as_given,
                house_rules=[plugin.as_given for plugin in house_rules],
                options={name: value for name, value in of_kind("option") if name in declared},
                **dict(of_kind("setting")),
            )
        except (SetupError, PluginError) as error:
            return error
