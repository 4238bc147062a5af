"""Turn `Rules` and a `State` into the kernel's records, and refuse any rule that isn't data."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .. import effects
from .. import hookspecs as hooks
from .._built_in import BUILT_IN
from .._engine.asking import Asking
from .._engine.penalties import Threat
from .._engine.state import State
from .._model.actions import Accept, Challenge, Choose, Draw, Pass, Play
from .._model.cards import Card
from .._model.errors import SetupError
from .._plugins.blame import owners
from .._plugins.calling import Hooks
from .._rules.rules import Rules, once_for_each_rule_set
from .._saves.format import is_core
from ..encoding import SHARES, Encoding
from . import _layout as at

#: The hooks whose answers are in a rule set's lookups, or don't matter for who wins a round.
_DATA_HOOKS = {
    hook.__name__
    for hook in (
        *(hooks.uno_info, hooks.uno_check_rules, hooks.uno_seats, hooks.uno_cards, hooks.uno_deck),
        *(hooks.uno_card_effects, hooks.uno_first_card, hooks.uno_last_card, hooks.uno_turn_up),
        *(hooks.uno_names_color, hooks.uno_matches, hooks.uno_answers, hooks.uno_draw_effects),
        *(hooks.uno_allows_challenges, hooks.uno_penalty_skips, hooks.uno_catch_penalty),
        *(hooks.uno_card_points, hooks.uno_hand_points, hooks.uno_teams, hooks.uno_plain_hooks),
        *(hooks.uno_help, hooks.uno_why_no_answer),
    )
}
#: What a plugin can promise in `uno_plain_hooks`, and the hook that each promise is about.
_PROMISES = {
    "says_uno_always": hooks.uno_says_uno,
    "forbids_needless_draws": hooks.uno_forbids,
    "forbids_calls_and_catches": hooks.uno_forbids,
    "shows_partners": hooks.uno_sees_hand,
    "shows_nobody": hooks.uno_sees_hand,
}
_VERBS = {Draw: at.DRAWS, Pass: at.PASSES, Accept: at.ACCEPTS, Challenge: at.CHALLENGES}


def _refusal(plugin: str, why: str) -> SetupError:
    cure = "Use uno_rules.pettingzoo, which plays any rule set."
    return SetupError(f"uno_rules.batch can't play the plugin {plugin!r}: {why}. {cure}")


def _checked_promises(rules: Rules) -> set[str]:
    """Refuse all that is neither data nor promised to be plain, and return those promises."""
    lookups, promises = rules._lookups, set[str]()
    for plugin in rules._plugins:
        # The kernel judges a bluff card by card, which is right for our own editions' hooks.
        known = {hooks.uno_is_bluff.__name__} if plugin.home in BUILT_IN.values() else set()
        if hooks.uno_plain_hooks.__name__ in plugin.hooks:
            alone = Hooks([plugin], rules.options, lookups.library)
            own = alone.plain_hooks(options=rules.options)
            known.update(_PROMISES[promise].__name__ for promise in own if promise in _PROMISES)
            promises.update(own)
        if others := plugin.hooks - _DATA_HOOKS - known:
            raise _refusal(plugin.info.name, f"it has the hook {min(others)}")
    if lookups.two_sided or len(rules.faces) > at.FACES or len(rules.colors) > at.COLORS:
        limits = f"one side, at most {at.FACES} faces and at most {at.COLORS} colours"
        raise _refusal(rules._hooks.deck.authors[0], f"a deck must have {limits}")
    for face in lookups.card_answers:
        raise _refusal(_author(rules, face, None), f"{face} has an Answer")
    if [*map(type, rules.draw_effects)] != [effects.DrawCard]:
        raise _refusal(rules._hooks.draw_effects.authors[0], "it has a draw of its own")
    return promises


def _author(rules: Rules, face: Card, effect: object) -> str:
    """Name the plugin that gave this face what the kernel can't do."""
    if effect is not None and not is_core(type(effect)):
        return owners(rules._plugins, effect)[0]
    declared = [d.name for d in rules._hooks.declarations if face.kind in d.specs]
    own_hooks = (hooks.uno_card_effects, hooks.uno_first_card, hooks.uno_last_card)
    names = {hook.__name__ for hook in own_hooks}
    suspects = [p.info.name for p in rules._plugins if p.info.name in declared or p.hooks & names]
    return suspects[-1]


@once_for_each_rule_set
def _sorts(rules: Rules) -> list[effects.Cards]:
    """List the sorts of card that are discarded, as many as the record has room for."""
    listed = rules._lookups.listed_effects
    sorts = {effect.cards for effect in listed if isinstance(effect, effects.Discard)}
    return sorted((sort for sort in sorts if isinstance(sort, effects.Cards)), key=repr)[: at.FACES]


def _step(rules: Rules, effect: Any) -> tuple[int, int, int] | None:
    """Return an effect as a step of a program, or ``None`` if the kernel has no such step."""
    kind = type(effect)  # A subclass doesn't count, because it may do anything.
    if kind is effects.Challengeable:
        if not (_step(rules, effect.penalty) and _step(rules, effect.if_wrong)):
            return None
        if_wrong = effect.if_wrong.count if rules.allows_challenges else -1
        return at.PENALTY, effect.penalty.count, if_wrong
    if kind is effects.Penalty and effect.is_fixed:
        return at.PENALTY, effect.count, -1
    if kind in (effects.Reverse, effects.ChangeDirection):
        return at.REVERSE, kind is effects.Reverse and rules.reverse_skips, 0
    if kind is effects.TargetedPenalty:
        return at.TARGETED, effect.count, effect.skips
    if kind is effects.NameColor:
        return at.NAME_COLOR, effect.by == "next", 0
    if kind in (effects.Skip, effects.TakeCards):
        return at.SKIP if kind is effects.Skip else at.TAKE, effect.count, 0
    if kind in (effects.Take, effects.Discard) and effect.who in at.WHO:
        if effect == effects.Take(effect.count, effect.who):
            return at.TAKE_EACH, effect.count, at.WHO.index(effect.who)
        if effect == effects.Discard(effect.cards, effect.who) and effect.cards in _sorts(rules):
            return at.DISCARD, _sorts(rules).index(effect.cards), at.WHO.index(effect.who)
    plain = {
        effects.PlayAgain: at.AGAIN,
        effects.GiveCard: at.GIVE_CARD,
        effects.SwapHands: at.SWAP,
        effects.PassHands: at.PASS_HANDS,
    }
    return (plain[kind], 0, 0) if kind in plain else None


def _program(rules: Rules, face: Card, listed: Sequence[object]) -> list[tuple[int, int, int]]:
    steps = []
    for effect in listed:
        step = _step(rules, effect)
        if step is None:
            why = f"{face} has the effect {type(effect).__name__}"
            raise _refusal(_author(rules, face, effect), why)
        steps.append(step)
    if len(steps) > at.STEPS:
        raise _refusal(_author(rules, face, None), f"{face} has more than {at.STEPS} effects")
    return steps


def _mask(rules: Rules, faces: Iterable[Card]) -> int:
    bits = sum(1 << rules._lookups.rank[face] for face in set(faces))
    return bits - (bits >> 63 << 64)  # The record holds signed numbers.


def _color(rules: Rules, color: str | None) -> int:
    return at.NO_COLOR if color is None else rules.colors.index(color)


@once_for_each_rule_set
def compiled(rules: Rules, seats: int, dealer: int) -> tuple[Any, Encoding]:
    """Return an array of one `RULES` record, and the encoding whose numbers it has."""
    promises = _checked_promises(rules)
    if seats > at.SEATS:
        raise _refusal(rules.plugins[-1].name, f"a batch seats at most {at.SEATS}")
    lookups, array = rules._lookups, np.zeros(1, at.RULES)
    record: Any = array.view(np.recarray)[0]
    record.seats, record.dealer, record.hand_size = seats, dealer, rules.hand_size
    record.cards, record.faces, record.colors = len(rules.deck), len(rules.faces), len(rules.colors)
    record.deck[: len(rules.deck)] = [lookups.rank[card] for card in rules.deck]
    record.naming = _mask(rules, lookups.naming)
    record.challengeable = _mask(rules, filter(rules.can_be_challenged, rules.faces))
    record.penalty_skips = rules.penalty_skips
    draw: Any = rules.draw_effects[0]
    record.until_playable, record.must_play = draw.until_playable, draw.must_play
    record.auto_passes = draw.passes_if_unplayable
    record.draws_only_if_stuck = "forbids_needless_draws" in promises
    record.uno_is_said = "says_uno_always" in promises
    record.sees_partners = "shows_partners" in promises
    record.shedding = _mask(rules, lookups.shedding)
    for number, sort in enumerate(_sorts(rules)):
        for color in (*rules.colors, None):
            included = [face for face in rules.faces if sort.include(face, color, rules)]
            record.sorts[number, _color(rules, color)] = _mask(rules, included)
    with contextlib.suppress(SetupError):  # Playouts may lack a player, and need no teams.
        _add_teams(record, lookups.teams[seats], seats)
    for number, face in enumerate(rules.faces):
        _add_face(record, rules, number, face)
    encoding = Encoding(rules, seats)
    _add_encoding(record, rules, encoding)
    return array, encoding


def _add_teams(record: Any, teams: Sequence[Sequence[int]], seats: int) -> None:
    for number, team in enumerate(teams):
        for winner in team:
            record.team[winner] = number
            record.rewards[winner] = -len(team) / (seats - len(team))
            record.rewards[winner, team] = 1


def _add_face(record: Any, rules: Rules, number: int, face: Card) -> None:
    lookups = rules._lookups
    record.color_of[number] = _color(rules, face.color)
    record.fate[number] = at.FATES.index(lookups.turn_up[face])
    forms = (lookups.effects[face], lookups.last_effects[face], lookups.first_effects[face])
    for occasion, listed in enumerate(forms):
        steps = _program(rules, face, listed)
        record.steps[occasion, number] = len(steps)
        record.program[occasion, number, : len(steps)] = np.reshape(steps, (-1, 3))

    played = [getattr(effect, "penalty", effect) for effect in (*forms[0], *forms[1])]
    penalties = {effect for effect in played if isinstance(effect, effects.Penalty)}
    if len(penalties) > 1:
        raise _refusal(_author(rules, face, None), f"{face} has two different penalties")
    is_repainted = any(isinstance(e, effects.NameColor) for listed in forms for e in listed)
    for color in [face.color] if face.color and not is_repainted else [*rules.colors, None]:
        place = number, _color(rules, color)
        record.matching[place] = _mask(rules, lookups.matching[face, color])
        if record.challengeable:
            telling = [other for other in rules.faces if rules.is_bluff([other], face, color)]
            record.bluffing[place] = _mask(rules, telling)
        for penalty in penalties:
            record.answers[place] = _mask(rules, lookups.answers[face, color, penalty])


def _add_encoding(record: Any, rules: Rules, encoding: Encoding) -> None:
    rank, moves = rules._lookups.rank, encoding.numbered_moves
    for number, move in reversed([*enumerate(moves)]):
        if isinstance(move, Play):
            record.moves[number] = at.PLAYS, rank[move.card], _color(rules, move.color)
            record.first_play[rank[move.card]] = number
        elif isinstance(move, Choose):
            if isinstance(move.choice, Card):
                value = rank[move.choice]
            elif isinstance(move.choice, str):
                value = _color(rules, move.choice)
            else:
                value = move.choice
            record.moves[number] = at.CHOOSES, value, 0
            record.first_choice = number
        elif type(move) in _VERBS:
            record.moves[number] = _VERBS[type(move)], 0, 0
    record.first_verb = moves.index(Draw(0))

    start = {name: block.start for name, block in encoding.blocks.items()}
    known = {phase: number for number, phase in enumerate(encoding.phases)}
    record.phase_at[:] = [start["phase"] + known.get(phase, len(known)) for phase in at.PHASES]
    record.color_at = start["color"]
    record.table_at = start["table"]
    record.seats_at = start["seats"]
    record.played_on_at = start["played_on_top"]
    record.partners_at = start["partners"]
    record.is_open_at = start.get("is_open", 0)
    record.phase_at[at.OVER] = start["phase"] + known["game_over"]
    record.shares[:] = SHARES


def loaded(state: State) -> Any | None:
    """Return an array of one game's record, or ``None`` if the kernel can't hold this position.

    Its seats are those in play, in order.
    """
    rules = state.rules
    rank, seats = rules._lookups.rank, {seat: n for n, seat in enumerate(state.in_play)}
    pending: Any = state._pending
    waiting = [pending.prompt] if isinstance(pending, Asking) else []
    steps = [_step(rules, effect) for effect in (*waiting, *state._agenda)]
    involves_a_leaver = state.turn not in seats or state._next not in (None, *seats)
    is_repainted = state.top.color not in (None, state.color)
    if involves_a_leaver or is_repainted or state.aside or state._followups or None in steps:
        return None

    array = np.zeros(1, at.game_type(len(seats), len(rules.deck)))
    record: Any = array.view(np.recarray)[0]
    record.phase, record.direction = at.PHASES.index(state.phase), state.direction
    record.to_act, record.turn = seats[state.to_act], seats[state.turn]
    record.next = at.NOBODY if state._next is None else seats[state._next]
    record.top, record.color = rank[state.top], _color(rules, state.color)
    record.step, record.steps = len(waiting), len(steps)
    record.program[: len(steps)] = np.reshape(np.array(steps), (-1, 3))
    record.was_played, record.stacked = state._played_on is not None, state._stacked
    if isinstance(pending, Threat):  # Nobody challenges in a playout, so no evidence is needed.
        record.penalty = pending.penalty.count
    if state.phase == "drawn":
        record.drawn = rank[state.hands[state.to_act][-1]]

    record.pile_size = len(state.draw_pile)
    record.pile[: len(state.draw_pile)] = [rank[card] for card in reversed(state.draw_pile)]
    np.add.at(record.discards, [rank[card] for card in state.discard_pile], 1)
    for seat, number in seats.items():
        hand = state.hands[seat]
        np.add.at(record.hands[number], np.array([rank[card] for card in hand], int), 1)
        record.held[number], record.sizes[number] = _mask(rules, hand), len(hand)
    return array
