"""The lobby's menu as a browser gets it, and what the latest choice in it did besides."""

from collections.abc import Iterator

import attrs
from scene import Data
from seating import box_of

import uno_rules as uno
from uno_rules.hosting import MenuChoice, MenuEntry, Settings


@attrs.frozen
class Change:
    """The box that was last set, and the settings before that."""

    box: str
    before: Settings


def lobby(say: uno.Narrator, settings: Settings, language: str, change: Change | None) -> Data:
    rules, menu = settings.rules(), settings.menu(language)
    counts = rules.player_counts
    is_a_range = 1 < len(counts) == counts[-1] - counts[0] + 1
    listed = f"{counts[0]}\N{EN DASH}{counts[-1]}" if is_a_range else say.listed(map(str, counts))
    owners = {
        f"option {option.name}": f"house_rule {info.name}"
        for info in rules.plugins
        if info.name in rules.house_rules
        for option in info.options
    }
    boxes = [
        {
            "box": box_of(entry),
            "under": owners.get(box_of(entry)),
            "title": entry.title,
            "about": entry.about,
            "choices": [[choice.value, choice.label, choice.is_chosen] for choice in entry.choices],
        }
        for entry in menu
    ]
    size = say("Players: {counts}. Bots fill any seats that the rules still need.", counts=listed)
    besides = change and {"box": change.box, "lines": [*side_effects(say, change, menu, language)]}
    return {"menu": boxes, "size": size, "side_effects": besides}


def side_effects(
    say: uno.Narrator, change: Change, menu: tuple[MenuEntry, ...], language: str
) -> Iterator[str]:
    """Say which other boxes have lost their values, and why."""
    entries = {box_of(entry): entry for entry in menu}
    for old in change.before.menu(language):
        was, new = chosen_in(old), entries.get(box_of(old))
        if new is None:
            if old.key in change.before.options or getattr(change.before, old.key, None):
                yield say("{title}: these rules have no such choice.", title=old.title)
        elif box_of(old) != change.box and (now := chosen_in(new)).value != was.value:
            clash = next((one.why_not for one in new.choices if one.value == was.value), None)
            result = say("{title} is now: {value}.", title=new.title, value=now.label)
            yield say.paragraph(result, clash or say("That is usual with these rules."))


def chosen_in(entry: MenuEntry) -> MenuChoice:
    return next(choice for choice in entry.choices if choice.is_chosen)
