"""The lobby's menus in a chat. Each button sets a value, so a second press changes nothing."""

import functools
import hashlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .._model.errors import refusal
from .._text.catalogues import languages
from .._text.narration import Narrator
from ._members import bot_name
from ._menu import MenuChoice
from ._messages import Button
from ._screens import LEVEL_NAMES, MENUS, Screens

_MENU_OF = {"variant": "edition", "house_rule": "rules", "option": "options", "setting": "options"}


class _Item(NamedTuple):
    menu: str
    #: What tells it from every other item, in any language.
    identity: tuple[object, ...]
    label: str
    is_chosen: bool
    choose: Callable[[Screens], None]
    #: A line that explains it.
    about: str = ""

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self.identity).encode()).hexdigest()[:12]


def show(screens: Screens, menu: str, page: str) -> None:
    """A house rule has one button, for its other value. A tick marks what is in force."""
    about = {}
    for item in _items(screens):
        if item.menu == menu and not (menu == "rules" and item.is_chosen):
            is_in_force = item.identity[-1] is False if menu == "rules" else item.is_chosen
            token = f"{screens.command_token('set')}-{item.digest}"
            about[Button("✓ " * is_in_force + item.label, token)] = item.about
    buttons = screens.page([*about], screens.command_token(menu), page)
    lines = dict.fromkeys(about[button] for button in buttons if about.get(button))
    screens.send(None, [screens.say(MENUS[menu]), *lines], buttons)


def choose(screens: Screens, digest: str) -> None:
    for item in _items(screens):
        if item.digest == digest:
            item.choose(screens)
            return
    raise refusal("stale")


def _items(screens: Screens) -> Iterator[_Item]:
    say, room = screens.say, screens.room
    for entry in room.settings.menu(screens.language, locale=screens.locale):
        about = say("{title}: {description}", title=entry.title, description=entry.about)
        for choice in entry.choices:
            label = say("{title}: {description}", title=entry.title, description=choice.label)
            label = {"variant": choice.label, "house_rule": entry.title}.get(entry.kind, label)
            yield _Item(
                menu=_MENU_OF[entry.kind],
                identity=(entry.kind, entry.key, choice.value),
                label=label,
                is_chosen=choice.is_chosen,
                choose=functools.partial(_take, choice),
                about=about if entry.about and entry.kind != "variant" else "",
            )

    for language in languages():
        name, choose = Narrator((), language).language_name, functools.partial(_speak, language)
        yield _Item("language", ("language", language), name, language == screens.language, choose)

    levels = _levels(screens)
    for level, name in LEVEL_NAMES.items():
        choose = functools.partial(_seat_bots, level=level)
        yield _Item("bots", ("level", level), say(name), set(levels) == {level}, choose)
    people = sum(member.level is None for member in room.members)
    for count in range(max(room.settings.rules().player_counts) - people + 1):
        label = say.plural("{count} bot", "{count} bots", count)
        choose = functools.partial(_seat_bots, count=count)
        yield _Item("bots", ("bots", count), label, count == len(levels), choose)


def _take(choice: MenuChoice, screens: Screens) -> None:
    if choice.settings is None:
        raise refusal("forbidden", choice.why_not)
    screens.room = screens.room.with_settings(choice.settings)


def _speak(language: str, screens: Screens) -> None:
    screens.language = language


def _levels(screens: Screens) -> list[str]:
    """Those of the bots that somebody asked for."""
    return [m.level for m in screens.room.members if m.level and not m._is_filler]


def _seat_bots(screens: Screens, *, count: int | None = None, level: str | None = None) -> None:
    """Have so many bots, or bots of this level. Those that fit already stay, with their wins."""
    levels, room = _levels(screens), screens.room
    count = max(len(levels), 1) if count is None else count
    level = level or next(iter(levels), "normal")
    bots = [member for member in room.members if member.level]
    kept = [bot for bot in bots if bot.level == level and not bot._is_filler][:count]
    for bot in bots:
        if bot not in kept:
            room = room.remove_bot(bot.name)
    for _ in range(count - len(kept)):
        name = bot_name(screens.say, [member.name for member in room._people])
        room = room.add_bot(level, name=name)
    screens.room = room
