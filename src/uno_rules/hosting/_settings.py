"""What a table has chosen to play."""

import contextlib
from collections.abc import Iterable, Mapping
from typing import Any, Self

import attrs

from .._model.errors import UnoError
from .._model.info import OptionValues
from .._rules.combining import DEFAULT_VARIANT, make_rules, usual_for
from .._rules.keywords import Plugin
from .._rules.rules import Rules
from .._saves.format import Storable
from .._saves.old_ways import without
from .._text.catalogues import Folder
from ._menu import MenuEntry, menu_of


@attrs.frozen(init=False, repr=False)
class Settings(Storable):
    """A choice of edition, house rules and options that can be played. It is frozen.

    It takes and refuses what `make_rules` does. A value that is the edition's own anyway counts as
    not set, so it follows the edition when that changes.

    :raises SetupError: If an argument is wrong, or the rules don't combine.

    >>> Settings("classic", house_rules=["stacking"], target_score=200).rules().target_score
    200
    """

    _rules: Rules

    def __init__(
        self,
        variant: Plugin = DEFAULT_VARIANT,
        *,
        house_rules: Iterable[Plugin] = (),
        options: Mapping[str, object] | None = None,
        hand_size: int | None = None,
        target_score: int | None = None,
        rounds: int | None = None,
    ) -> None:
        rules = make_rules(
            variant,
            house_rules=house_rules,
            options=options,
            hand_size=hand_size,
            target_score=target_score,
            rounds=rounds,
        )
        self.__attrs_init__(rules)

    def rules(self) -> Rules:
        """Return the rule set."""
        return self._rules

    def menu(self, language: str = "en", *, locale: Folder | None = None) -> tuple[MenuEntry, ...]:
        """List all that can be chosen from here, in a player's words.

        That is the edition, each installed house rule, the options of the rules in force, and the
        three numbers. Plugins that were given as objects are listed while they are in use.
        ``locale`` is a folder of the host's own catalogues, as for a `Narrator`.

        :raises SetupError: If ``language`` or ``locale`` is wrong.
        """
        return menu_of(self, language, locale)

    @property
    def variant(self) -> object:
        """The edition: its name, or the object that was given."""
        editions = [plugin for plugin in self._rules._plugins if plugin.info.kind == "variant"]
        return editions[-1].as_given

    @property
    def house_rules(self) -> tuple[object, ...]:
        """The house rules, in order: their names, or the objects that were given."""
        return tuple(p.as_given for p in self._rules._plugins if p.info.kind != "variant")

    @property
    def options(self) -> Mapping[str, object]:
        """The options that differ from their defaults."""
        declared = usual_for(self._rules._plugins).options
        values = self._rules.options.items()
        return OptionValues({k: value for k, value in values if value != declared[k].default})

    @property
    def hand_size(self) -> int | None:
        """The cards dealt to each player; ``None`` for the edition's number."""
        size = self._rules.hand_size
        return None if size == usual_for(self._rules._plugins).hand_size else size

    @property
    def target_score(self) -> int | None:
        """The score that ends the game; ``None`` for the edition's."""
        score = self._rules.target_score
        return None if score == usual_for(self._rules._plugins).target_score else score

    @property
    def rounds(self) -> int | None:
        """The number of rounds; ``None`` for the edition's own way, usually to a target."""
        rounds = self._rules.rounds
        return None if rounds == usual_for(self._rules._plugins).rounds else rounds

    @classmethod
    def _restored(cls, fields: dict[str, Any]) -> Self:
        """The next game has yet to begin, so it keeps no old fault that it can do without."""
        rules = fields["rules"]
        for way in sorted(rules._lookups.old_ways):
            with contextlib.suppress(UnoError):
                rules = without(rules, way)
        return super()._restored({"rules": rules})

    def __repr__(self) -> str:
        return f"<Settings {' + '.join((self._rules.variant, *self._rules.house_rules))}>"
