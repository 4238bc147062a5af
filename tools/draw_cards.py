"""Draw the cards that the manual shows: python tools/draw_cards.py"""

from pathlib import Path

import uno_rules as uno
from uno_rules import svg

FILE = Path(__file__).parents[1] / "docs/images/cards.svg"
SHOWN = {
    "classic": ["red 7", "yellow skip", "green reverse", "blue draw_two", "wild_draw_four"],
    "flip": ["teal flip", "purple draw_five"],
}


def sheet():
    pictures = []
    for variant, names in SHOWN.items():
        rules = uno.make_rules(variant)
        pictures += [svg.card(rules.card(name), rules) for name in names]
    pictures.append(svg.back())
    width = 128 * len(pictures) - 8
    row = [f'<g transform="translate({128 * n})">{text}</g>' for n, text in enumerate(pictures)]
    size = f'width="{width}" height="180" viewBox="0 0 {width} 180"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *row, "</svg>\n"])


if __name__ == "__main__":
    FILE.write_text(sheet(), "utf-8")
