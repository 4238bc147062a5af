"""The commands that the bot registers with a service, which then offers them in its menu."""

COMMANDS = {
    "help": "Show the rules in force, and the buttons",
    "join": "Take a seat, or take yours back from a bot",
    "leave": "Give up your seat",
    "start": "Deal a game",
    "stop": "Vote to end this game with no winner",
    "seat": "Choose your seat for the next game, and so your partner",
    "edition": "Choose the edition",
    "rules": "Choose house rules",
    "options": "Choose the options and the game's length",
    "bots": "Choose the bots",
    "language": "Choose the language",
    "hand": "See your cards",
    "cards": "Learn what your cards do, or one card",
    "score": "Show the score",
}
