"""Checks of the engine's invariants, which are numbered as at the top of its `step` module."""

import contextlib
import functools
import pickle
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator

import attrs

from .._engine.legality import legal_actions, without_uno
from .._engine.piles import cards_at
from .._engine.state import State
from .._engine.step import step
from .._engine.views import View, observe
from .._model.actions import (
    Accept,
    Action,
    CallUno,
    Catch,
    Challenge,
    Choose,
    Deal,
    Draw,
    Move,
    Pass,
    Play,
)
from .._model.cards import Card
from .._model.errors import IllegalActionError, LoadError, PluginError, SetupError
from .._model.events import CardsMoved, DirectionChanged, Place, TurnedOver
from .._plugins.declarations import usual_name
from .._rules.rules import Rules
from .._saves.consistency import check_loaded
from .._saves.format import is_core
from .._saves.saves import dumps, loads
from .._text.narration import Narrator
from .._text.typed_text import parse_action
from ._secrets import with_secrets_shuffled

_BE_PURE = (
    "Keep data in table.remember, and take chance from table.roll, table.chance or table.shuffled."
)


class Breach(Exception):
    """An invariant does not hold."""


class FailedTry(Exception):
    """A move failed that was only tried, and is not part of the game. The cause is chained."""

    def __init__(self, move: Move) -> None:
        self.move = move


@contextlib.contextmanager
def _trying(move: Move) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise FailedTry(move) from error


def _need(condition: object, otherwise: str) -> None:
    if not condition:
        raise Breach(otherwise)


def _places(state: State) -> dict[Place, tuple[Card, ...]]:
    places: list[Place] = ["draw", "discard", "aside", *range(len(state.hands))]
    return {place: cards_at(state, place) for place in places}


def check_deal(state: State) -> None:
    check_help(state.rules)
    check_cards(state)
    _check_movements({"draw": state.rules.deck}, state, turned=False)


def check_help(rules: Rules) -> None:
    """The help may not name a card of a plugin or a built-in edition that this deck lacks."""
    say, lookups = Narrator((), rules=rules), rules._lookups
    text = " ".join([*say.summary(), *map(say.explain, rules.faces)])
    names = lookups.library.printed_names()
    for kind in (kind for each in rules._hooks.declarations for kind in each.specs):
        names[kind] = rules._hooks.printed.declared(kind).name or names.get(kind, usual_name(kind))
    titles = [info.title for info in rules.plugins]
    titles += [option.title for info in rules.plugins for option in info.options]
    harmless = {*lookups.names.values(), *titles}
    # The longest name wins, so that "Wild Draw Four" is not also read as "Draw Four".
    by_length = sorted({*names.values(), *harmless}, key=len, reverse=True)
    for name in re.findall(rf"(?<!\w)(?:{'|'.join(map(re.escape, by_length))})(?!\w)", text):
        cure = "In uno_help, look at rules.kinds before you speak of a card."
        is_fine = name in harmless or name.isdecimal()
        _need(is_fine, f"the help names the card {name!r}, which the deck lacks. {cure}")


def checked_step(state: State, action: Action) -> State:
    try:
        after = step(state, action)
    except IllegalActionError as error:
        raise Breach(f"invariant 3: the listed action '{action}' is refused: {error}") from error
    check_cards(after)
    _check_movements(_places(state), after, turned=state.side != after.side)
    turns = sum(isinstance(event, DirectionChanged) for event in after.events)
    honest = after.round > state.round or after.direction == state.direction * (-1) ** turns
    _need(honest, "the direction changed without an event. Use table.reverse().")
    _need(step(state, action) == after, f"invariant 4: the same step gave two results. {_BE_PURE}")
    return after


def check_replay(start: State, moves: Iterable[Action], end: State) -> None:
    try:
        again = functools.reduce(step, moves, start)
    except IllegalActionError:
        again = start
    _need(again == end, f"invariant 4: the same moves gave another game. {_BE_PURE}")


def check_state(state: State, rng: random.Random) -> None:
    for seat in state.awaited:
        _need(legal_actions(state, seat), "invariant 2: the seat to act has no legal action")
    try:
        check_loaded(state)  # this also holds it to the rest of invariant 2, and to invariant 7
    except LoadError as error:
        raise Breach(f"invariant 4: this state would not load. {error}") from error
    seat = state.to_act if rng.random() < 0.6 else rng.randrange(len(state.players))
    _check_legality(state, seat, rng)
    view = observe(state, seat)
    _check_secrecy(state, view, rng)
    _check_secrecy(state, observe(state, rng.choice([None, *range(len(state.players))])), rng)
    say = Narrator(state.players, rules=state.rules)
    for event in state.events:
        _need(say.event(event, seat).strip(), f"{event} has no sentence")
    say.memory(view)
    say.question(view)
    # Saving is the slow check, and most plain turns look alike.
    if state.phase not in ("play", "drawn") or state.tick == 0 or rng.random() < 0.15:
        _check_saves(state, view, rng)


def check_cards(state: State) -> None:
    deck = Counter(state.rules._lookups.decks[state.side])
    found = Counter(card for cards in _places(state).values() for card in cards)
    if deck != found:
        lost, extra = (", ".join(map(str, c)) or "none" for c in (deck - found, found - deck))
        raise Breach(
            f"invariant 1: cards are lost ({lost}) or extra ({extra}). Move cards with table.move."
        )


def _check_movements(before: dict[Place, tuple[Card, ...]], after: State, *, turned: bool) -> None:
    """Check that the events account for each card. If the deck was turned, only count them."""
    turned = turned or any(isinstance(event, TurnedOver) for event in after.events)

    def counted(cards: Iterable[Card]) -> Counter[Card | None]:
        return Counter(None if turned else card.face for card in cards)

    for place, cards in _places(after).items():
        expected = counted(before.get(place, ()))
        for event in after.events:
            if isinstance(event, CardsMoved) and place in (event.source, event.target):
                is_listed = len(event.cards or ()) == event.count
                _need(is_listed, f"invariant 1: {event} must list its cards")
                expected.update(counted(event.cards or ()) if event.target == place else ())
                expected.subtract(counted(event.cards or ()) if event.source == place else ())
        cure = "Move cards with table.move or table.take."
        why = f"invariant 1: CardsMoved events don't account for {place!r}"
        _need(expected == counted(cards), f"{why}. {cure}")


def _check_legality(state: State, seat: int, rng: random.Random) -> None:
    listed = legal_actions(state, seat)
    _need(len(set(listed)) == len(listed), "invariant 3: an action is listed twice")
    again = legal_actions(attrs.evolve(state), seat)
    _need(again == listed, "invariant 3: the legal actions differ each time they are listed")
    card = rng.choice((*state.hands[seat], rng.choice(state.rules.faces))).face
    is_listed = any(isinstance(move, Play) and move.card is card for move in listed)
    agree = state.can_play(seat, card) == is_listed
    _need(agree, f"invariant 3: can_play and the legal actions disagree about {card}")
    other, color = rng.randrange(len(state.players)), rng.choice((None, *state.colors))
    plain = rng.choice((Draw, Pass, Accept, Challenge, CallUno, Deal))
    tries: list[Move] = [Play(seat, card, color), Play(seat, card, uno=True), plain(seat)]
    tries += [Choose(seat, rng.choice([card, other, color or 0])), Catch(seat, other)]
    for move in (*tries, *rng.sample(listed, min(len(listed), 2))):
        with _trying(move):
            accepted = _refusal(state, move) is None
            agree = accepted == (without_uno(move) in listed)
            _need(agree, f"invariant 3: '{move}' is listed or accepted, not both")
    say = Narrator(state.players, rules=state.rules)
    for move in listed[:1] + listed[-1:]:
        if not is_core(type(move)):
            is_read_back = parse_action(state, seat, say.move(move)) == move
            cure = "Give it a sentence of its own."
            _need(is_read_back, f"'{move}' has another move's label. {cure}")
        why = f"the text '{move}' is read as another move. Give it a __str__ of its own."
        _need(parse_action(state, seat, str(move)) == move, why)


def _refusal(state: State, move: Move) -> tuple[str, str] | None:
    try:
        step(state, move)
    except IllegalActionError as error:
        return error.code, str(error)
    return None


def _check_secrecy(state: State, view: View, rng: random.Random) -> None:
    seat = view.seat
    other = with_secrets_shuffled(state, view, rng)
    again = observe(other, seat)
    if again != view:
        fields = attrs.fields_dict(View)
        names = ", ".join(name for name in fields if getattr(view, name) != getattr(again, name))
        cure = (
            "To show a player hidden cards, put them in a field of the prompt, or in their "
            "private memory."
        )
        raise Breach(f"invariant 5: for seat {seat}, {names} depends on what it can't see. {cure}")
    if seat is not None:
        move = Play(seat, rng.choice(state.rules.faces))
        if without_uno(move) not in view.legal_actions:
            are_alike = _refusal(state, move) == _refusal(other, move)
            _need(are_alike, f"invariant 5: refusing '{move}' tells a secret")


def _check_saves(state: State, view: View, rng: random.Random) -> None:
    plugins = [plugin.source for plugin in state.rules._plugins if not plugin.installed]
    try:
        copies = [loads(dumps(state), plugins=plugins)]
        loaded = loads(dumps(view), View, plugins=plugins)
        _need(loaded == view, "invariant 4: a view changes when it is saved")
    except (LoadError, PluginError, SetupError, TypeError) as error:
        raise Breach(f"invariant 4: the game does not survive dumps and loads. {error}") from error
    try:
        pickled = pickle.dumps(state)
    except (pickle.PicklingError, AttributeError, TypeError):
        pass  # only plugins that can be imported must survive pickle
    else:
        copies.append(pickle.loads(pickled))
    move = rng.choice(legal_actions(state) or (None,))
    for copy in copies:
        is_the_same = copy == state and hash(copy) == hash(state)
        _need(is_the_same, "invariant 4: the state changes when it is saved")
        if move:
            with _trying(move):
                is_the_same = step(copy, move) == step(state, move)
                _need(is_the_same, f"invariant 4: a saved game goes on differently. {_BE_PURE}")
