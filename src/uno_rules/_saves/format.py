"""The save format: the tag and the keys of each of the library's values.

Saves depend on the text in this table, and on nothing else about a class. So a class can move or
get another name, as long as its tag stays. If you rename a field, write its key as ``key=field``.

A released key never changes or goes away. A key that ends in ``?`` is left out while its field has
its default, so it can be added without changing any older save. Any other new key needs a higher
`FORMAT`, and a step in `migrations.py` that adds the key to older saves.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

import attrs

from .._effects import answers, base, parting, penalties, prompts, ready_made, verbs, who
from .._engine import asking, plays, polling, progress, round, state, views
from .._engine.penalties import Threat
from .._model import actions, events, memory
from .records import Record

FORMAT = 3

_STATE = """
    rules players hands scores in_play left draw_pile discard_pile aside side color direction dealer
    round turn to_act phase catchable round_winner winners events tick decision
    pending agenda followups next stacked call played_on barred memory key counter
    teams places answered knocked_out chosen
"""
_VIEW = """
    seat hand drawn legal_actions hand_sizes draw_pile_size aside_size discard_pile top colors
    penalty question backs draw_pile_back shown_hands events memory
    rules players scores in_play left side color direction dealer round turn to_act phase catchable
    round_winner winners is_over tick decision pending progress
    teams places hands advice forbidden
"""

#: Each tag, with its class and its keys in the order that they are written.
PINNED: dict[str, tuple[type, str]] = {
    "State": (state.State, _STATE),
    "View": (views.View, _VIEW),
    "Record": (Record, "rules players dealer actions key arranged?"),
    "Progress": (
        progress.Progress,
        "agenda next stacked call played_on barred answered knocked_out chosen",
    ),
    "Origin": (progress.Origin, "card penalty sender"),
    "PlayedOn": (progress.PlayedOn, "top color hand"),
    "Forbidden": (views.Forbidden, "move reason"),
    "Note": (memory.Note, "seat value"),
    "Memory": (memory.Memory, ""),
    # Decisions. One that waits for one seat's answer to a prompt is saved as that prompt.
    "Turn": (plays.Turn, ""),
    "Drawn": (plays.Drawn, "must_play"),
    "Threat": (Threat, "penalty if_wrong origin"),
    "AwaitDeal": (round.AwaitDeal, ""),
    "StandIn": (asking.StandIn, "shown_phase shown_question offered"),
    "Polling": (polling.Polling, "prompt is_race asked awaited answers"),
    # Actions
    "Action": (actions.Action, ""),
    "Move": (actions.Move, "seat"),
    "Play": (actions.Play, "seat card color uno"),
    "Draw": (actions.Draw, "seat"),
    "Pass": (actions.Pass, "seat"),
    "Choose": (actions.Choose, "seat choice uno?"),
    "Accept": (actions.Accept, "seat"),
    "Challenge": (actions.Challenge, "seat"),
    "CallUno": (actions.CallUno, "seat"),
    "Catch": (actions.Catch, "seat target"),
    "Deal": (actions.Deal, "seat"),
    "Timeout": (actions.Timeout, "seat picks_first?"),
    "Leave": (actions.Leave, "seat"),
    "Join": (actions.Join, "name may_be_late?"),
    "Rename": (actions.Rename, "seat name"),
    # Events
    "PlayerRenamed": (events.PlayerRenamed, "seen_by seat old_name"),
    "JumpedIn": (events.JumpedIn, "seen_by seat"),
    "Event": (events.Event, "seen_by"),
    "CardsMoved": (
        events.CardsMoved,
        "seen_by source target count cards reason depth? faces? backs? draw_pile_back?",
    ),
    "RoundStarted": (events.RoundStarted, "seen_by round dealer"),
    "ColorNamed": (events.ColorNamed, "seen_by seat color"),
    "PlayerChosen": (events.PlayerChosen, "seen_by seat target"),
    "TurnPassed": (events.TurnPassed, "seen_by seat"),
    "TurnSkipped": (events.TurnSkipped, "seen_by seat"),
    "TurnGiven": (events.TurnGiven, "seen_by seat"),
    "DirectionChanged": (events.DirectionChanged, "seen_by direction"),
    "NothingDrawn": (events.NothingDrawn, "seen_by seat"),
    "NothingGiven": (events.NothingGiven, "seen_by seat target"),
    "PenaltyAimed": (events.PenaltyAimed, "seen_by seat count"),
    "Challenged": (events.Challenged, "seen_by seat target bluff"),
    "HandShown": (events.HandShown, "seen_by seat target cards"),
    "UnoCalled": (events.UnoCalled, "seen_by seat"),
    "Caught": (events.Caught, "seen_by seat target"),
    "TurnedOver": (events.TurnedOver, "seen_by top discard_pile? draw_pile_back? hands? backs?"),
    "KnockedOut": (events.KnockedOut, "seen_by seat"),
    "Scored": (events.Scored, "seen_by seat points total counts_rounds?"),
    "RoundEnded": (events.RoundEnded, "seen_by round winner partners?"),
    "GameEnded": (events.GameEnded, "seen_by winners"),
    "TimedOut": (events.TimedOut, "seen_by seat"),
    "PlayerLeft": (events.PlayerLeft, "seen_by seat"),
    "PlayerJoined": (events.PlayerJoined, "seen_by seat"),
    "SkipAimed": (events.SkipAimed, "seen_by seat"),
    "WentOut": (events.WentOut, "seen_by seat place"),
    "CardsShown": (events.CardsShown, "seen_by seat count cards"),
    "Blocked": (events.Blocked, "seen_by seat"),
    "ChoiceMade": (events.ChoiceMade, "seen_by seat"),
    "SatOut": (events.SatOut, "seen_by seat"),
    "CameBack": (events.CameBack, "seen_by seat"),
    # The vocabulary
    "Cards": (who.Cards, "color kinds wild? action? number?"),
    "ChooseThem": (who.ChooseThem, "effect helps"),
    "Take": (verbs.Take, "count who cards?"),
    "TakeUntil": (verbs.TakeUntil, "cards who at_most?"),
    "CatchUp": (verbs.CatchUp, "who to?"),
    "Discard": (verbs.Discard, "cards who optional? count?"),
    "Give": (verbs.Give, "count who keep? cards? by?"),
    "Steal": (verbs.Steal, "count who by cards?"),
    "Redraw": (verbs.Redraw, "who under cards? count?"),
    "TradeHands": (verbs.TradeHands, "who by"),
    "ShowOrTake": (verbs.ShowOrTake, "cards count who"),
    "PartWith": (parting.PartWith, "seat targets cards?"),
    "MayDiscard": (parting.MayDiscard, "seat cards most"),
    "Replenish": (parting.Replenish, "seat size"),
    "ChoosePair": (verbs.ChoosePair, "verb first"),
    "Block": (answers.Block, ""),
    # Effects
    "ChangeDirection": (ready_made.ChangeDirection, ""),
    "ChoosePlay": (prompts.ChoosePlay, ""),
    "Send": (answers.Send, "to plus"),
    "Effect": (base.Effect, ""),
    "DrawCard": (ready_made.DrawCard, "until_playable must_play passes_if_unplayable"),
    "Penalty": (penalties.Penalty, "count to_color face_up until? per? at_most?"),
    "Challengeable": (penalties.Challengeable, "penalty if_wrong"),
    "Prompt": (prompts.Prompt, ""),
    "Poll": (prompts.Poll, ""),
    "Race": (prompts.Race, ""),
    "ChooseColor": (prompts.ChooseColor, ""),
    "ChooseCard": (prompts.ChooseCard, ""),
    "ChoosePlayer": (prompts.ChoosePlayer, ""),
    "NameColor": (prompts.NameColor, "by"),
    "Skip": (ready_made.Skip, "count"),
    "Reverse": (ready_made.Reverse, ""),
    "PlayAgain": (ready_made.PlayAgain, ""),
    "TakeCards": (ready_made.TakeCards, "count"),
    "GiveCard": (ready_made.GiveCard, ""),
    "TargetedPenalty": (penalties.TargetedPenalty, "count skips"),
    "SwapHands": (ready_made.SwapHands, ""),
    "PassHands": (ready_made.PassHands, ""),
    "DiscardColor": (ready_made.DiscardColor, ""),
}


@attrs.frozen(eq=False)
class Format:
    """A table of tags like `PINNED`, and the kinds of value that `dumps` takes with it."""

    pinned: Mapping[str, tuple[type, str]]
    #: Each kind's class, by the name that a save's envelope has for it.
    kinds: Mapping[str, type]
    tags: Mapping[type, str] = attrs.field(init=False)

    @tags.default
    def _by_class(self) -> dict[type, str]:
        return {cls: tag for tag, (cls, _) in self.pinned.items()}


CORE = Format(
    PINNED,
    {
        "state": state.State,
        "view": views.View,
        "action": actions.Action,
        "event": events.Event,
        "record": Record,
    },
)


def is_core(cls: type) -> bool:
    """Whether the class is the library's own. Any other is a plugin's, and is saved by its name."""
    return cls in CORE.tags


def format_of(kind: object) -> Format:
    is_storable = isinstance(kind, type) and issubclass(kind, Storable)
    return getattr(kind, "_format", CORE) if is_storable else CORE


class Storable:
    """The base of the values that a module above the core saves, with a `Format` of its own."""

    __slots__ = ()
    _format: ClassVar[Format]

    @classmethod
    def _restored(cls, fields: dict[str, Any]) -> Self:
        """An instance with these fields. The class's own constructor is for hosts."""
        instance = object.__new__(cls)
        instance.__attrs_init__(**fields)
        return instance

    if TYPE_CHECKING:

        def __attrs_init__(self, *values: Any, **fields: Any) -> None: ...

    def _check(self) -> None:
        """Raise a `LoadError` if this could not have come about."""
