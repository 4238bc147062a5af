"""A turn's two decisions: play a card or draw, and then play the drawn card or keep it."""

from typing import ClassVar

import attrs

from .._model.actions import Move, Play
from .._model.cards import Card
from .._model.events import PlayerChosen
from .._rules.lookups import Lookups
from . import agenda, calls, piles, turn
from .decisions import Decision
from .progress import PlayedOn
from .state import AllFields, Draft, freeze, thaw


def plays_of(
    game: AllFields, lookups: Lookups, seat: int, allowed: frozenset[Card]
) -> tuple[Move, ...]:
    """The plays of this seat's cards that have an allowed face, in the deck's order."""
    hand = game.hands[seat]
    faces = [*allowed.intersection(lookups.faces_of(hand) if lookups.two_sided else hand)]
    if not faces:
        return ()
    if len(faces) > 1:
        faces.sort(key=lookups.rank_of)
    ready = lookups.ready[seat]
    holds_two = len(hand) == 2
    listed = (ready.plays_with_uno if holds_two else ready.plays)[game.side]
    plays: tuple[Move, ...] = ()
    for face in faces:
        if face in lookups.shedding and not holds_two:
            twins = ready.plays_with_uno[game.side][face]
            plays += tuple([play for play in twins if not play.uno or game.cards_after(play) == 1])
        else:
            plays += listed[face]
    return plays


def play_card(game: Draft, move: Play, is_drawn: bool = False) -> None:
    """Put the card on the pile, and its effects on the agenda."""
    lookups, seat, face = game.rules._lookups, move.seat, move.card
    said = move.uno or (game.rules._hooks.says_uno is not None and calls.is_said_for(game, seat))
    hands = [*game.hands]
    hand = [*hands[seat]]
    if is_drawn:
        card = hand.pop()
    elif lookups.two_sided:
        card = hand.pop(lookups.faces_of(hands[seat]).index(face))
    else:
        card = face
        hand.remove(card)
    rest = hands[seat] = tuple(hand)
    game.hands = tuple(hands)

    if effects := (lookups.effects if rest else lookups.last_effects)[face]:
        agenda.schedule(game, effects)
    game._played_on = None
    if face in lookups.needs_evidence:
        game._played_on = PlayedOn(game.top.face, game.color, rest)
    game.discard_pile = (card,) + game.discard_pile  # noqa: RUF005 (faster than unpacking)

    ready = lookups.ready[seat]
    game.events += ready.played[card]
    if move.color is None:
        game.color = face.color
    else:
        game.color = move.color
        game.events += ready.named[move.color]
    calls.card_played(game, said)


def play_out_of_turn(game: Draft, move: Play) -> None:
    """Play goes on from this seat, and what was left of the earlier card is dropped."""
    agenda.cancel(game)
    forget_card(game)
    turn.go_on_from(game, move.seat)
    play_card(game, move)


def note_chosen(game: Draft, seat: int, chosen: int) -> None:
    """A player picked another as the target of the card that is taking effect."""
    game._chosen = chosen
    game.events += (PlayerChosen(seat, chosen),)


def forget_card(game: Draft) -> None:
    """The card has taken effect, so it can no longer be challenged, and has no target."""
    game._chosen = None
    game._played_on = None


@attrs.frozen
class Turn(Decision):
    """Play a card or draw."""

    phase: ClassVar[str] = "play"
    question: ClassVar[str] = "Play a card or draw."

    def begin(self, game: Draft) -> None:
        if game.turn in game.in_play and turn.gone_out(game) is None:
            agenda.ask(game, self, game.turn)
        else:
            self.abandoned(game, game.turn)

    def playable(self, game: AllFields, seat: int) -> frozenset[Card]:
        return game.rules._lookups.matching[game.top.face, game.color]

    def moves(self, game: AllFields, lookups: Lookups, seat: int) -> tuple[Move, ...]:
        matching = lookups.matching[game.discard_pile[0].face, game.color]
        return plays_of(game, lookups, seat, matching) + lookups.ready[seat].draw

    def resolve(self, game: Draft, move: Move) -> None:
        if game._agenda:  # only a turn that a plugin's effect cut into has any left
            agenda.schedule(game, ())
        if type(move) is Play:
            play_card(game, move)
            return
        calls.close_window(game)
        if game.rules._lookups.draws_plainly and game.draw_pile and not game._followups:
            _draw_plainly(game, move.seat)
        else:
            agenda.schedule(game, game.rules._lookups.draw_effects)

    def stands(self, game: Draft) -> bool:
        return game.to_act in game.in_play and turn.gone_out(game) is None

    def abandoned(self, game: Draft, seat: int) -> None:
        # Where the others play on, nobody loses a turn because someone else has gone out.
        if game.rules._lookups.plays_on and game.hands[seat]:
            turn.settle_next(game, seat)


@attrs.frozen
class Drawn(Turn):
    """Play the drawn card, which is the last of the hand, or keep it."""

    phase: ClassVar[str] = "drawn"
    question: ClassVar[str] = "Play the card you drew, or pass."
    must_play: bool = False

    def playable(self, game: AllFields, seat: int) -> frozenset[Card]:
        return super().playable(game, seat) & {game.hands[seat][-1].face}

    def moves(self, game: AllFields, lookups: Lookups, seat: int) -> tuple[Move, ...]:
        card = game.hands[seat][-1].face
        plays: tuple[Move, ...] = ()
        if card in lookups.matching[game.discard_pile[0].face, game.color]:
            plays = plays_of(game, lookups, seat, frozenset((card,)))
        if self.must_play and _is_playable(game, card) and not _would_bluff(game, seat, card):
            return plays
        return plays + lookups.ready[seat].keep

    def resolve(self, game: Draft, move: Move) -> None:
        if type(move) is Play:
            agenda.schedule(game, ())
            play_card(game, move, is_drawn=True)
        else:
            game.events += game.rules._lookups.ready[move.seat].passed


def _is_playable(game: AllFields, drawn: Card) -> bool:
    """Whether the card that is being drawn can be played in phase ``drawn``."""
    lookups = game.rules._lookups
    is_corrected = "uncorrected_draws" not in lookups.old_ways
    if is_corrected and game.hands[game.turn]:
        drawn = game.hands[game.turn][-1]  # a plugin may have added cards to the one taken
    if not (lookups.edits_moves and is_corrected):
        return game.matches(drawn)
    imagined = thaw(game)
    agenda.cancel(imagined)
    agenda.ask(imagined, _MAY_PLAY, game.turn)
    return freeze(imagined).can_play(game.turn, drawn)


def _would_bluff(game: AllFields, seat: int, drawn: Card) -> bool:
    """Nobody is forced to bluff."""
    rules, rest = game.rules, game.hands[seat][:-1]
    return rules.can_be_challenged(drawn) and rules.is_bluff(rest, game.top, game.color)


TURN = Turn()
_MAY_PLAY = Drawn()
_MUST_PLAY = Drawn(must_play=True)


def draw(game: Draft, *, until_playable: bool, must_play: bool, passes_if_unplayable: bool) -> None:
    """As `Table.draw`."""
    seat = game.turn
    if until_playable:
        card = piles.take_until(game, seat, lambda card: _is_playable(game, card), "draw")
    else:
        card = piles.take_cards(game, seat, 1, "draw")
    if card is None or not game.hands[seat]:
        return
    if passes_if_unplayable and not _is_playable(game, card):
        game.events += game.rules._lookups.ready[seat].passed
    else:
        agenda.ask(game, _MUST_PLAY if must_play else _MAY_PLAY, seat)


def _draw_plainly(game: Draft, seat: int) -> None:
    """What `draw` does in the commonest case of all, cut short."""
    pile = game.draw_pile
    game.draw_pile = pile[1:]
    hands = [*game.hands]
    hands[seat] += pile[:1]
    game.hands = tuple(hands)
    if game.rules._lookups.two_sided:
        piles.report(game, "draw", seat, pile[:1], "draw", public=False)
    else:
        game.events += game.rules._lookups.ready[seat].drew[pile[0]]
    agenda.ask(game, _MAY_PLAY, seat)
