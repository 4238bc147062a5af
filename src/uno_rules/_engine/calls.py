"""The only writer of UNO calls, and of who can be caught.

`call` follows the card that was played in this turn:

none      No card has been played, or its call no longer matters.
silent    The card came without "UNO". If its player is left with one card, they can be caught.
said      The card came with "UNO". That protects its player, whatever hand the card leaves them.
heard     That call has been announced, because the player was left with one card.

    none --play--> silent --late call--> heard
         --play with UNO--> said --one card left--> heard

A catch, an accepted or challenged penalty, and the end of the turn all lead back to none.

`catchable` lists the seats that hold one card in silence. A seat gets there by its own play, by
being handed a new hand, or because a plugin expects its call. The window closes with the next play,
draw, acceptance or challenge. A seat for which a plugin says UNO never stays there.
"""

from .._model.events import Caught, UnoCalled
from .state import AllFields, Draft, snapshot


def card_played(game: Draft, said: bool) -> None:
    game.catchable = ()
    if said:
        game._call = "said"
        _note_single_card(game)
    else:
        game._call = "silent"


def close_window(game: Draft) -> None:
    """From now on nobody can be caught for an earlier card."""
    game.catchable = ()
    game._call = "none"


def new_hand(game: Draft, seat: int) -> None:
    """If this hand is one card when the step ends it needs a call, unless the play had one."""
    is_protected = seat == game.turn and game._call in ("said", "heard")
    if seat not in game.catchable and not is_protected:
        game.catchable = tuple(sorted((*game.catchable, seat)))


def excuse(game: Draft, seat: int) -> None:
    """As `Table.excuse_uno`."""
    _end_silence(game, seat)
    if seat == game.turn and game._call == "silent":
        game._call = "none"


def call_early(game: Draft, seat: int) -> None:
    """A call that a plugin offered is announced. What it counts for is up to the plugin."""
    game.events += (UnoCalled(seat),)


def call_late(game: Draft, seat: int) -> None:
    game.events += (UnoCalled(seat),)
    _end_silence(game, seat)
    if seat == game.turn and game._call != "none":
        game._call = "heard"


def catch(game: Draft, seat: int, target: int) -> None:
    game.events += (Caught(seat, target),)
    _end_silence(game, target)
    if target == game.turn:
        game._call = "none"


def end_turn(game: Draft) -> None:
    if len(game.hands[game.turn]) == 1:
        _note_single_card(game)
    game._call = "none"


def end_step(game: Draft) -> None:
    """Hands are at rest again, so it is now known who holds one card."""
    _note_single_card(game)
    if game.catchable:
        game.catchable = tuple([seat for seat in game.catchable if len(game.hands[seat]) == 1])
        for seat in game.catchable:
            if game.rules._hooks.says_uno and is_said_for(game, seat):
                call_late(game, seat)


def is_said_for(game: AllFields, seat: int) -> bool:
    says_uno = game.rules._hooks.says_uno
    return says_uno is not None and says_uno(state=snapshot(game), seat=seat)


def _note_single_card(game: Draft) -> None:
    """If this turn's play has left one card, the call is heard or the silence can be caught."""
    if len(game.hands[game.turn]) != 1:
        return
    if game._call == "said":
        game._call = "heard"
        game.events += (UnoCalled(game.turn),)
    elif game._call == "silent":
        new_hand(game, game.turn)


def _end_silence(game: Draft, seat: int) -> None:
    game.catchable = tuple([other for other in game.catchable if other != seat])
