"""Bringing the data of an older format up to today's, one format at a time.

A migration works on plain JSON data and never on today's classes, so it stays right when they
change. It gets one of the library's values with the parts inside already migrated, and adds what
the next format has. The data may be damaged, so it assumes nothing: the codec checks the result.
"""

from collections.abc import Callable
from typing import Any


def _from_format_1(value: dict[str, Any]) -> None:
    """Format 2 adds teams, places, open hands, advice, and what answers and verbs need."""
    tag = value["type"]
    if tag in ("State", "View", "Record") and isinstance(value.get("rules"), dict):
        value["rules"]["corrected_draws"] = False
    if tag in ("State", "View") and isinstance(value.get("players"), list):
        seats, winner = range(len(value["players"])), value.get("round_winner")
        value["teams"] = [[seat] for seat in seats]
        value["places"] = [] if winner is None else [winner]
        if tag == "View":
            own = [value.get("hand") if seat == value.get("seat") else None for seat in seats]
            value["hands"] = value.get("shown_hands") or own
            value |= {"advice": [], "forbidden": []}
    if tag in ("State", "Progress"):
        value |= {"answered": None, "knocked_out": [], "chosen": None}
    if tag == "Threat":
        value["origin"] = None


def _from_format_2(value: dict[str, Any]) -> None:
    """Format 3 mends some rules. What was played before must keep its outcome."""
    tag = value["type"]
    if tag == "Timeout":
        value["picks_first"] = True
    if tag == "Join":
        value["may_be_late"] = True
    if tag == "Room":
        # It doesn't say whether it had a seed. A table with people in it deals as it would have.
        # An empty room is taken for a template, whose copies must be dealt other cards.
        value["is_seeded"] = bool(value.get("people"))
    if tag in ("State", "View", "Record", "Settings") and isinstance(value.get("rules"), dict):
        value["rules"]["old_ways"] = [*_OLD_WAYS_OF_FORMAT_2]
        plugins = value["rules"].get("plugins")
        for entry in plugins if isinstance(plugins, list) else ():
            if isinstance(entry, dict) and entry.get("name") in _SHARED_NAMES:
                _say_whose_it_is(entry)


_OLD_WAYS_OF_FORMAT_2 = ("blank_cards", "printed_stacking", "uncounted_gifts", "uncounted_rounds")
#: Up to format 2, an installed plugin could take one of these names from a built-in one.
_SHARED_NAMES = """
    teams play_on must_play clean_finish same_number number_start deflect no_penalty_skip hand_limit
    auto_uno early_uno strict_uno open_hands extra_decks swap_pack reverse_pack stack_pack
    defense_pack
""".split()  # noqa: SIM905


def _say_whose_it_is(entry: dict[str, Any]) -> None:
    """The built-in plugin was saved with its module, and the installed one without."""
    if entry.get("object") is None:
        entry["object"] = "another package"
    elif entry["object"] == f"uno_rules.house_rules.{entry['name']}":
        entry["object"] = None


#: By format, the function that brings a value of that format to the next, in place.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], None]] = {1: _from_format_1, 2: _from_format_2}


def migrate(data: object, version: int) -> None:
    """Change the data of this format, in place, into that of today's."""
    while migration := MIGRATIONS.get(version):
        for value in reversed(_values_in(data)):
            migration(value)
        version += 1


def _values_in(data: object) -> list[dict[str, Any]]:
    """Every object with a type, each before those inside it."""
    found, waiting = [], [data]
    while waiting:
        item = waiting.pop()
        if isinstance(item, list):
            waiting += item
        elif isinstance(item, dict) and "type" in item:
            found.append(item)
            waiting += item.values()
    return found
