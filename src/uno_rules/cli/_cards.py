"""`uno-rules cards`: a deck as SVG files."""

import argparse
import re
from pathlib import Path

from .. import Card, make_rules, svg
from . import _common, _terminal


def add_commands(commands: _common.Commands) -> None:
    parser = _common.add_command(commands, "cards", write_cards)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="FOLDER", help="it is made if it is missing")
    add("--overwrite", action="store_true", help="replace files that differ from the new ones")
    _common.add_setup_flags(parser, seed=False)
    _common.add_language_flag(parser)


def write_cards(arguments: argparse.Namespace) -> None:
    """Write each face of a deck, and the back, as an SVG file."""
    rules, folder = make_rules(**_common.setup_of(arguments)), arguments.out
    pictures = {_stem(f): svg.card(f, rules, language=arguments.language) for f in rules.faces}
    pictures["back"] = svg.back()
    files = {folder / f"{stem}.svg": f"{text}\n".encode() for stem, text in pictures.items()}
    differing = [path for path in files if path.exists() and path.read_bytes() != files[path]]
    if differing and not arguments.overwrite:
        raise OSError(
            f"{differing[0]} exists with other content, as do {len(differing) - 1} more. Nothing "
            "was written. Choose another folder, or add --overwrite."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path, data in files.items():
        path.write_bytes(data)
    _terminal.show(f"Wrote {len(files)} pictures to {folder}.")


def _stem(face: Card) -> str:
    """Name a face's file, as in ``red-draw_two``. An unsafe character is written as its number."""
    words = [face.color, face.kind] if face.color else [face.kind]
    stem = "-".join(re.sub(r"\W", lambda sign: f"%{ord(sign[0]):x}", word) for word in words)
    return "back-face" if stem == "back" else stem
