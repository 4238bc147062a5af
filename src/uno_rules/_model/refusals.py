"""The codes of refusals, and the sentences that explain them to players.

No sentence lists moves, or names a card that the player didn't try. The words in braces are an
error's facts. A narrator translates these sentences, and an error's own message is made of them.
"""

from typing import Literal, TypeAlias

from .messages import translatable

#: Why an action is refused.
RefusalCode: TypeAlias = Literal[
    "malformed_action", "masked_action", "wrong_phase", "unknown_seat", "not_your_seat",
    "host_only", "game_over", "not_in_play", "not_your_turn", "forbidden", "card_not_in_hand",
    "card_does_not_match", "card_does_not_answer", "not_the_drawn_card", "must_play",
    "color_required", "color_not_allowed", "unknown_color", "invalid_choice", "nothing_to_call",
    "nothing_to_catch", "already_left", "invalid_name", "name_in_use", "rejoin_too_soon",
    "table_full", "too_few_cards", "stale",
    "seat_taken",
]  # fmt: skip
#: Why a text is not read as a move.
ParseCode: TypeAlias = Literal[
    "unreadable", "ambiguous", "misspelt", "unplayable", "spectator",
]  # fmt: skip

NOT_NOW = translatable("That is not possible now.")
NO_SUCH_PLAY = translatable(
    "That is no card that you can play now. Name the card in full, and a colour with a wild."
)

SENTENCES: dict[RefusalCode | ParseCode, str] = {
    "malformed_action": translatable("That is not a move."),
    "masked_action": NOT_NOW,
    "wrong_phase": NOT_NOW,
    "unknown_seat": translatable("There is no such player."),
    "not_your_seat": translatable("You can move only for yourself, and only if you have a seat."),
    "host_only": translatable("Players can't do that."),
    "game_over": translatable("The game is over."),
    "not_in_play": translatable("You are not in this round."),
    "not_your_turn": translatable("The game is waiting for {player}."),
    "forbidden": translatable("A rule forbids that."),
    "card_not_in_hand": translatable("You don't have that card."),
    "card_does_not_match": translatable("You can't play {card} on {top}."),
    "card_does_not_answer": translatable("You can't answer with {card}."),
    "not_the_drawn_card": translatable("After drawing, you can play only the card that you drew."),
    "must_play": translatable("You must play the card that you drew."),
    "color_required": translatable("Name a colour with {card}."),
    "color_not_allowed": translatable("No colour is named with {card}."),
    "unknown_color": translatable("That colour is not in this game."),
    "invalid_choice": translatable("That is not one of the choices."),
    "nothing_to_call": translatable("There is no UNO for you to say now."),
    "nothing_to_catch": translatable("That player can't be caught now."),
    "already_left": translatable("That player has already left."),
    "invalid_name": translatable("A name needs from 1 to 100 characters, on one line."),
    "name_in_use": translatable("That name is in use. Choose another."),
    "rejoin_too_soon": translatable("You can come back when this round is over."),
    "table_full": translatable("The table is full."),
    "too_few_cards": translatable("There are too few cards to deal another hand."),
    "seat_taken": translatable("Somebody else has chosen that seat."),
    "stale": translatable("Too late: the game has moved on."),
    # The codes of ParseError
    "unreadable": translatable("That can't be read as a move."),
    "ambiguous": translatable("That could mean more than one move. Say it in full."),
    "misspelt": translatable("That looks like a misspelt move. Try again."),
    "unplayable": NO_SUCH_PLAY,
    "spectator": translatable("You are watching, so you have no move."),
}

#: The rule behind a refusal, which follows its sentence. The key is a code, or what was tried.
RULES = {
    "card_does_not_match": translatable("A card must have the same colour, number or symbol."),
    "card_does_not_answer": translatable("It is not one of the cards that can answer this one."),
    "nothing_answers": translatable("Under these rules no card answers this one."),
    "nothing_to_catch": translatable(
        "You can catch a player who has one card and hasn't said UNO, until the next move."
    ),
    "nothing_to_call": translatable("You say it with your next-to-last card, or just afterwards."),
    "Deal": translatable("Cards are dealt only between rounds."),
    "Challenge": translatable("You can challenge only a possible bluff that is aimed at you."),
    "Accept": translatable("No penalty is waiting for you."),
    "Pass in play": translatable("You can't pass before you have drawn."),
    "Draw in drawn": translatable("You can draw only once in a turn."),
}
