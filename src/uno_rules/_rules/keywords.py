"""The keywords that set up a rule set, as types for the functions that pass them on."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias, TypedDict

#: A plugin as a host gives it: an installed one's name, a module, or any object with hooks.
Plugin: TypeAlias = str | object


class CommonKeywords(TypedDict, total=False):
    """The keywords that every such function leaves to ``**setup``. A new one belongs here."""

    options: Mapping[str, object] | None
    hand_size: int | None
    target_score: int | None
    rounds: int | None
    reverse_skips: bool | None


class Keywords(CommonKeywords, total=False):
    """Every keyword of `make_rules`. Some functions name these last two themselves."""

    house_rules: Iterable[Plugin]
    single_round: bool
