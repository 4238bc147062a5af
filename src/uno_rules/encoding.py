"""Views as arrays and moves as numbers, for learning agents. It needs NumPy."""

import operator
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import attrs

from ._effects.prompts import Prompt
from ._engine.views import View, under_way
from ._extras import needing
from ._model.actions import (
    Accept,
    CallUno,
    Catch,
    Challenge,
    Choice,
    Choose,
    Deal,
    Draw,
    Move,
    Pass,
    Play,
)
from ._model.cards import Card
from ._model.errors import IllegalActionError, PluginError, SetupError, show
from ._model.limits import MAX_DECK, MAX_SEATS
from ._model.numbers import whole
from ._rules.rules import Rules
from .bots import Bot
from .bots._heuristic import call_or_catch

with needing(__name__, "pettingzoo"):
    import numpy as np
    import numpy.typing as npt

__all__ = ["Encoding"]

_Floats: TypeAlias = npt.NDArray[np.float32]
_Mask: TypeAlias = npt.NDArray[np.int8]

#: These numbers are for moves that no rule set lists in advance: words and plugins' own moves.
_SPARE_ACTIONS = 32
_PHASES = ("play", "drawn", "stack", "challenge", "round_over", "game_over")
#: A count of n copies is written as n / (n + 1), which stays below 1 in a deck of any size.
SHARES = np.array([count / (count + 1) for count in range(MAX_DECK + 1)], np.float32)


class Encoding:
    """The fixed numbering of a rule set's moves and views, for a number of players.

    Seats count leftwards from the observer, so one policy serves every seat.

    :param version: It can only be 1.
    :raises SetupError: If ``version`` is 0. The message says how to get that observation.
    """

    #: What each action number means, as a move of seat 0. Higher numbers are the spare ones.
    numbered_moves: tuple[Move, ...]
    #: How many action numbers there are.
    actions: int
    #: The length of an observation.
    size: int
    #: Where each block is in an observation, by name.
    blocks: Mapping[str, slice]
    #: The phases that have a place in the block ``phase``. One more place is for any other.
    phases: tuple[str, ...]

    def __init__(self, rules: Rules, players: int, *, version: int = 1) -> None:
        if not isinstance(rules, Rules):
            raise SetupError(f"rules must come from make_rules or a state, not be {show(rules)}.")
        check_version(version)
        self._rules, self._lookups = rules, rules._lookups
        self._seats = whole("players", players, 2, MAX_SEATS)
        self._memory = rules._hooks.numbered_memory(options=rules.options)

        self.numbered_moves = _numbered_moves(rules, self._seats)
        self.actions = len(self.numbered_moves) + _SPARE_ACTIONS
        self._numbers = {move: number for number, move in enumerate(self.numbered_moves)}
        self._shared_numbers = self._numbers_by_identity()

        listed = self._lookups.listed_effects
        prompts = sorted({effect.phase for effect in listed if isinstance(effect, Prompt)})
        self.phases = tuple(dict.fromkeys([*_PHASES, *prompts]))
        blocks, self.size = {}, 0
        for name, length in self._lengths().items():
            blocks[name] = slice(self.size, self.size + length)
            self.size += length
        self.blocks = blocks
        self._at = {name: block.start for name, block in blocks.items()}
        start = self._at["discard_pile"]
        self._in_discards = {face: start + rank for face, rank in self._lookups.rank.items()}
        self._color_numbers = {color: number for number, color in enumerate(rules.colors)}
        self._phase_numbers = {phase: number for number, phase in enumerate(self.phases)}

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoding, (self._rules, self._seats)

    def _lengths(self) -> dict[str, int]:
        faces, colors, seats = len(self._rules.faces), len(self._rules.colors), self._seats
        lengths = dict.fromkeys(["hand", "discard_pile", "top", "drawn"], faces)
        lengths |= {"color": colors, "phase": len(self.phases) + 1, "table": 4, "seats": 6 * seats}
        if self._lookups.two_sided:
            lengths |= {"draw_pile_back": faces, "backs": faces * (seats - 1)}
        lengths |= {"played_on_top": faces, "played_on_color": colors}
        lengths |= {"partners": seats, "places": seats}
        if self._lookups.opens_hands:
            lengths |= {"is_open": seats - 1, "open_hands": faces * (seats - 1)}
        if self._memory:
            lengths["memory"] = (1 + seats) * sum(self._memory.values())
        return lengths

    def _numbers_by_identity(self) -> dict[int, int]:
        """Number the moves that the rules made in advance by their ``id``, which is quick to find.

        The rules keep those moves alive, so no other object can have the same ``id``.
        """
        numbers: dict[int, int] = {}
        for seat in range(self._seats):
            ready = self._lookups.ready[seat]
            moves = [*ready.draw, *ready.keep, *ready.accept, *ready.accept_or_challenge]
            for side in (*ready.plays, *ready.plays_with_uno):
                moves += [play for plays in side.values() for play in plays]
            for move in moves:
                if (number := self._numbers.get(self._from_seat_zero(move))) is not None:
                    numbers[id(move)] = number
        return numbers

    def _check(self, view: View) -> None:
        rules, is_a_view = self._rules, type(view) is View
        is_alike = is_a_view and (view.rules is rules or _are_laid_out_alike(view.rules, rules))
        if not is_alike or len(view.players) != self._seats:
            given = f"{len(view.players)} under {view.rules}" if is_a_view else show(view)
            wanted = f"a View of {self._seats} players under {rules}, with the same options"
            raise SetupError(f"This encoding is for {wanted}, not for {given}.")

    # Moves

    def moves(self, view: View, *, says_uno: bool = False) -> dict[int, Move]:
        """Return the view's legal moves, by number.

        With ``says_uno``, leave out what `BatchEnv` never offers: calls, catches, and each play
        that has a twin with UNO.

        :raises PluginError: If plugins offer more than 32 words and moves of their own at once.
        :raises SetupError: If the view is of other rules, or of another number of players.
        """
        self._check(view)
        numbered = {}
        spare = len(self.numbered_moves)
        for move in view.legal_actions:
            number = self._shared_numbers.get(id(move))
            if number is None:
                number = self._numbers.get(self._from_seat_zero(move))
            if number is None:
                number, spare = spare, spare + 1
            numbered[number] = move
        if spare > self.actions:
            raise self._too_many(view, numbered)
        if says_uno:
            twins = {number - 1 for number, m in numbered.items() if isinstance(m, Play) and m.uno}
            kept = {n: m for n, m in numbered.items() if not isinstance(m, CallUno | Catch)}
            return {number: move for number, move in kept.items() if number not in twins}
        return numbered

    def _too_many(self, view: View, numbered: dict[int, Move]) -> PluginError:
        own = [move for number, move in numbered.items() if number >= len(self.numbered_moves)]
        of_each_class = Counter(type(move) for move in own)
        culprit: object = max(own, key=lambda move: of_each_class[type(move)])
        pending, _ = under_way(view)
        if isinstance(culprit, Choose) and pending:
            culprit = pending.subject()
        return view.rules._hooks.fault(
            culprit,
            f"offers too many moves to encode in phase {view.phase}. There are {len(own)} words "
            f"and moves of plugins' own, such as {show(str(own[-1]))}, and numbers for only "
            f"{_SPARE_ACTIONS}. Offer fewer at once, for example by asking in two steps.",
        )

    def action_mask(self, view: View, *, says_uno: bool = False) -> _Mask:
        """Return an array with 1 at each number of `moves`, and 0 elsewhere."""
        return self.mask_of(self.moves(view, says_uno=says_uno))

    def mask_of(self, numbers: Iterable[int]) -> _Mask:
        """Return an array with 1 at each of these action numbers, and 0 elsewhere."""
        mask = np.zeros(self.actions, np.int8)
        for number in numbers:
            mask[number] = 1
        return mask

    def move(self, view: View, number: Any) -> Move:
        """Return the legal move that has this number, which may be a NumPy integer.

        :raises IllegalActionError: If the mask doesn't allow it.
        """
        return picked(self.moves(view), number)

    def bot(self, policy: Callable[[_Floats, _Mask], Any]) -> Bot:
        """Make a bot of a function ``(observation, action_mask) -> action number``.

        The bot says UNO and catches by itself, and asks the policy about the other moves. It can
        be sent to another process if the policy can.
        """
        return _PolicyBot(self, policy)

    def _from_seat_zero(self, move: Move) -> Move:
        if isinstance(move, Catch):
            return Catch(0, (move.target - move.seat) % self._seats)
        if isinstance(move, Choose) and isinstance(move.choice, int):
            return Choose(0, (move.choice - move.seat) % self._seats)
        return attrs.evolve(move, seat=0)

    # Observations

    def observation(self, view: View) -> _Floats:
        """Return the view as numbers from -1 to 1.

        :raises SetupError: If the view is of other rules, or of another number of players.
        """
        self._check(view)
        rules, seats, at, rank = self._rules, self._seats, self._at, self._lookups.rank
        cards = [
            *map(rank.__getitem__, view.hand),
            *map(self._in_discards.__getitem__, view.discard_pile),
        ]
        array = SHARES.take(np.bincount(cards, minlength=self.size))
        values: Any = array.data  # Writing to the buffer takes half as long as to the array.

        values[at["top"] + rank[view.top]] = 1
        if view.drawn is not None:
            values[at["drawn"] + rank[view.drawn]] = 1
        if view.color is not None:
            values[at["color"] + self._color_numbers[view.color]] = 1
        values[at["phase"] + self._phase_numbers.get(view.phase, len(self.phases))] = 1

        deck, start = len(self._lookups.decks[0]), at["table"]
        values[start] = view.direction
        values[start + 1] = view.side
        if view.penalty:
            values[start + 2] = min(view.penalty / deck, 1)
        values[start + 3] = view.draw_pile_size / deck

        me, start = view.seat or 0, at["seats"]
        order = [*range(me, seats), *range(me)]
        for seat in order:
            values[start] = view.hand_sizes[seat] / deck
            if view.scores[seat]:
                values[start + 1] = max(-1, min(view.scores[seat] / rules.target_score, 1))
            values[start + 2] = seat in view.in_play
            values[start + 3] = seat == view.to_act
            values[start + 4] = seat == view.turn
            values[start + 5] = seat in view.catchable
            start += 6

        if self._lookups.two_sided:
            if view.draw_pile_back is not None:
                values[at["draw_pile_back"] + rank[view.draw_pile_back]] = 1
            array[self.blocks["backs"]] = self._shares([view.backs[seat] for seat in order[1:]])
        if view.phase == "challenge" and view.played_on:
            top, color = view.played_on
            values[at["played_on_top"] + rank[top]] = 1
            if color in self._color_numbers:
                values[at["played_on_color"] + self._color_numbers[color]] = 1
        for seat in view.team_of(order[0]):
            values[at["partners"] + order.index(seat)] = 1
        for place, seat in enumerate(view.places, 1):
            values[at["places"] + order.index(seat)] = place / seats
        if self._lookups.opens_hands:
            hands = [view.hands[seat] for seat in order[1:]]
            array[self.blocks["is_open"]] = [hand is not None for hand in hands]
            array[self.blocks["open_hands"]] = self._shares([hand or () for hand in hands])
        if self._memory:
            array[self.blocks["memory"]] = np.clip(self._memory_numbers(view, order), -1, 1)
        return array

    def _shares(self, hands: list[tuple[Card, ...]]) -> _Floats:
        """Count the copies of each face, for one hand after the other."""
        rank = self._lookups.rank
        cards = [n * len(rank) + rank[card] for n, hand in enumerate(hands) for card in hand]
        return SHARES.take(np.bincount(np.array(cards, int), minlength=len(rank) * len(hands)))

    def _memory_numbers(self, view: View, order: list[int]) -> list[float]:
        found: list[float] = []
        hooks = self._rules._hooks
        for cls, size in self._memory.items():
            for seat in (None, *order):
                memory: Any = view.recall(cls, seat)
                try:
                    numbers = [*map(float, memory.numbers())] if memory else [0.0] * size
                    if len(numbers) != size or np.isnan(numbers).any():
                        raise ValueError(f"numbers must return {size} numbers, not {show(numbers)}")
                except Exception as error:
                    hooks.blame(memory, error)
                found += numbers
        return found


def check_version(version: object) -> None:
    if version == 0:
        raise SetupError(
            "There is no encoding version 0 any more. Leave out version, and give a policy that "
            "was trained on it observation[..., :encoding.blocks['played_on_top'].start], which "
            "is the old observation. The action numbers are the same."
        )
    if version != 1:
        raise SetupError(f"version must be 1, not {show(version)}.")


def _numbered_moves(rules: Rules, seats: int) -> tuple[Move, ...]:
    moves: list[Move] = [
        Play(0, face, color, uno)
        for face in rules.faces
        for color in (rules.colors if rules.names_color(face) else [None])
        for uno in (False, True)
    ]
    moves += [kind(0) for kind in (Draw, Pass, Accept, Challenge, Deal, CallUno)]
    moves += [Catch(0, seat) for seat in range(1, seats)]
    choices: list[Choice] = [*rules.colors, *rules.faces, *range(seats)]
    return (*moves, *(Choose(0, choice) for choice in choices))


def picked(moves: Mapping[int, Move], number: Any) -> Move:
    try:
        return moves[operator.index(number)]
    except (TypeError, KeyError):
        why = f"{show(number)} is not an action now. The mask allows {sorted(moves)}."
        raise IllegalActionError("masked_action", why) from None


def numbers_of(actions: npt.ArrayLike, games: int) -> npt.NDArray[np.int64]:
    try:
        numbers = np.asarray(actions)
    except ValueError:  # The rows have different lengths.
        numbers = np.zeros(0)
    if numbers.shape != (games,) or numbers.dtype.kind not in "iu":
        why = f"actions must be {games} whole numbers, one for each game, not {show(actions)}."
        raise IllegalActionError("malformed_action", why)
    return numbers.astype(np.int64)


def _are_laid_out_alike(first: Rules, second: Rules) -> bool:
    """The hand size and the length of the game don't count: a policy for rounds can play games."""
    plugins = (*first.plugins, *second.plugins)
    are_the_same = all(plugin in first.plugins and plugin in second.plugins for plugin in plugins)
    return are_the_same and first.options == second.options and {*first.faces} == {*second.faces}


def plain_numbers(value: Any) -> Any:
    """Replace NumPy's numbers with Python's, also inside a dictionary or a list."""
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, dict):
        return {key: plain_numbers(item) for key, item in value.items()}
    return type(value)(map(plain_numbers, value)) if type(value) in (list, tuple) else value


@attrs.frozen(eq=False)
class _PolicyBot:
    encoding: Encoding
    policy: Callable[[_Floats, _Mask], Any]

    def __call__(self, view: View, rng: random.Random) -> Move:
        if urgent := call_or_catch(view):
            return urgent
        moves = self.encoding.moves(view, says_uno=True)
        if len(moves) == 1:
            return next(iter(moves.values()))
        chosen = self.policy(self.encoding.observation(view), self.encoding.mask_of(moves))
        return picked(moves, chosen)
