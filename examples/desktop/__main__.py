"""One person against bots, in a window: python examples/desktop --variant classic"""

import argparse
import sys
import time
from pathlib import Path

if not __package__:  # it was run as a folder, so Python doesn't know the package yet
    sys.path[0] = str(Path(__file__).resolve().parents[1])

import pygame

import uno_rules as uno
from desktop.game import Game, new_room
from desktop.layout import SIZE
from desktop.window import Window
from uno_rules.bots import LEVELS
from uno_rules.hosting import Settings


def main() -> None:
    parser = argparse.ArgumentParser(prog="desktop", description=__doc__)
    add = parser.add_argument
    add("--variant", default=Settings().variant, help="any installed edition")
    add("--house-rule", action="append", default=[], help="you can repeat it")
    add("--bots", type=int, default=2, help="more are added if the rules need them")
    add("--level", choices=LEVELS, default="normal")
    add("--rounds", type=int, help="by default the game goes to the edition's target")
    add("--language", default="en", help=", ".join(uno.languages()))
    add("--file", type=Path, default=Path("uno-save.json"), help="for Save and Load")
    given = parser.parse_args()
    try:
        settings = Settings(given.variant, house_rules=given.house_rule, rounds=given.rounds)
        room = new_room(settings, given.bots, given.level, given.language)
    except uno.UnoError as error:
        parser.error(str(error))

    pygame.display.init()
    pygame.font.init()
    pygame.display.set_caption("uno-rules")
    game = Game(room, given.language, given.file, time.time())
    window = Window(pygame.display.set_mode(SIZE, pygame.SCALED | pygame.RESIZABLE), game)
    frames = pygame.time.Clock()
    while window.frame(time.time()):
        frames.tick(60)


main()
