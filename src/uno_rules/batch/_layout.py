"""The two NumPy records that the kernel works on: a rule set, and a game.

A card is the number of its face. A set of faces is a mask of 64 bits.
"""

from typing import Any

import numpy as np

from .._model.limits import MAX_DECK

FACES, COLORS, SEATS, STEPS = 64, 8, 40, 6  # the most that there can be
NO_COLOR, NOBODY = COLORS, -1
_ACTIONS = 2 * FACES * COLORS + 2 * SEATS + FACES + COLORS + 6

#: The phases, by number.
PHASES = ("play", "drawn", "stack", "challenge", "color", "give", "target", "over")
PLAY, DRAWN, STACK, CHALLENGE, COLOR, GIVE, TARGET, OVER = range(len(PHASES))
#: The kinds of move. A move is a kind and two numbers, such as a face and a colour.
PLAYS, DRAWS, PASSES, ACCEPTS, CHALLENGES, CHOOSES = range(6)
#: The kinds of effect. A card's program is a list of steps, each a kind and two numbers.
SKIP, REVERSE, AGAIN, PENALTY, TAKE, GIVE_CARD, SWAP, PASS_HANDS, TARGETED, NAME_COLOR = range(10)
TAKE_EACH, DISCARD = 10, 11
#: Whom those last two are for.
WHO = ("you", "next", "previous", "others", "everyone", "fewest")
YOU, NEXT, PREVIOUS, OTHERS, EVERYONE, FEWEST = range(len(WHO))
#: A card has a program for each of these occasions.
USUAL, LAST, FIRST = range(3)
#: What becomes of a card that is turned up.
FATES = ("stay", "bury", "back")
STAY, BURY, BACK = range(3)


def _numbers(names: str, kind: type = np.int64) -> list[tuple[str, type]]:
    return [(name, kind) for name in names.split()]


RULES = np.dtype(
    [
        *_numbers("seats dealer hand_size cards faces colors naming challengeable penalty_skips"),
        *_numbers("until_playable must_play auto_passes"),
        *_numbers("draws_only_if_stuck uno_is_said shedding sees_partners"),
        ("team", np.int64, SEATS),
        # By sort of card to discard, and by colour in force: its faces.
        ("sorts", np.int64, (FACES, COLORS + 1)),
        ("deck", np.uint8, MAX_DECK),
        ("color_of", np.int64, FACES),
        ("fate", np.int64, FACES),
        # By top card and colour in force: the faces that match, answer, and make a bluff.
        ("matching", np.int64, (FACES, COLORS + 1)),
        ("answers", np.int64, (FACES, COLORS + 1)),
        ("bluffing", np.int64, (FACES, COLORS + 1)),
        ("steps", np.int64, (3, FACES)),
        ("program", np.int64, (3, FACES, STEPS, 3)),
        # The encoding: each action number's move, where actions start, and where blocks start.
        ("moves", np.int64, (_ACTIONS, 3)),
        ("first_play", np.int64, FACES),
        *_numbers("first_verb first_choice"),
        ("phase_at", np.int64, len(PHASES)),
        *_numbers("color_at table_at seats_at played_on_at partners_at is_open_at"),
        ("shares", np.float32, MAX_DECK + 1),
        # By seat of the winner and by seat: the reward.
        ("rewards", np.float64, (SEATS, SEATS)),
    ],
    align=True,
)

#: The most seats and cards of each size of record. A small one keeps a large batch in the
#: processor's cache, and each size is compiled by itself, so there are only a few.
_SIZES = ((5, 128), (10, 512), (SEATS, MAX_DECK))


def game_type(seats: int, cards: int) -> Any:
    """The record of one game with so many seats and cards."""
    seats, cards = next(size for size in _SIZES if seats <= size[0] and cards <= size[1])
    count = np.uint8 if cards < 256 else np.uint16
    return np.dtype(
        [
            ("random", np.uint64),
            *_numbers("phase to_act turn next direction top color drawn winner"),
            # The card that is taking effect: whether it was played, and what it was played on.
            *_numbers("step steps was_played on_top on_color was_bluff", np.int16),
            *_numbers("penalty if_wrong"),
            # The draw pile's top card is its last. The lowest `unshuffled` are drawn at random.
            *_numbers("pile_size unshuffled"),
            # How many cards a test has put on top of whatever the pile is by then.
            *_numbers("rigged_size", np.int16),
            *_numbers("stacked moves_made"),
            ("sizes", np.int16, seats),
            ("held", np.int64, seats),
            ("program", np.int64, (STEPS, 3)),
            ("discards", count, FACES),
            ("hands", count, (seats, FACES)),
            ("pile", np.uint8, cards),
            ("rigged", np.uint8, cards),
        ],
        align=True,
    )
