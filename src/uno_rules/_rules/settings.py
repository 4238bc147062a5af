"""The keywords that set up a rule set, as types for the functions that pass them on."""

from collections.abc import Iterable, Mapping
from typing import TypedDict


class CommonSettings(TypedDict, total=False):
    """The keywords that mean the same wherever they are taken. A new one belongs here."""

    house_rules: Iterable[object]
    options: Mapping[str, object] | None
    hand_size: int | None
    target_score: int | None
    reverse_skips: bool | None


class Settings(CommonSettings, total=False):
    """Every keyword of `make_rules`. The environments give this last one another default."""

    single_round: bool
