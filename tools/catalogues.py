"""Extract the library's messages, and update and compile its catalogues: python tools/catalogues.py

A test fails if the template is out of date, or a catalogue is incomplete or not compiled.
"""

import ast
import datetime
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

import uno_rules as uno
from uno_rules._built_in import RESERVED, YIELDING
from uno_rules._rules.declarations import usual_name
from uno_rules._rules.rules import lookups_of
from uno_rules._text import lexicon

PACKAGE = Path(__file__).parents[1] / "src/uno_rules"
LOCALE = PACKAGE / "locale"
NOTHING_TO_TRANSLATE = {"{card}", "{color}", "{kind}", "{player}"}
TYPED = "What players may type for this, with commas between. The list can have any length."
DATE = datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)  # fixed, so that the files are stable


def literals(nodes):
    is_text = [isinstance(n, ast.Constant) and isinstance(n.value, str) for n in nodes]
    return tuple(node.value for node in nodes) if nodes and all(is_text) else ()


def messages_in(tree):
    """The text given to say, say.plural and translatable, and each prompt's question."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            name = ast.unparse(node.func)
            if name in ("say", "self", "translatable"):
                yield from ((node.lineno, text) for text in literals(node.args[:1]))
            elif name == "say.plural" and (forms := literals(node.args[:2])):
                yield node.lineno, forms
        elif isinstance(node, ast.AnnAssign) and ast.unparse(node.target) == "question":
            yield from ((node.lineno, text) for text in literals([node.value]))


def template():
    catalog = Catalog(project="uno-rules", creation_date=DATE, header_comment="# uno-rules")
    for path in sorted(PACKAGE.rglob("*.py")):
        place = [(path.relative_to(PACKAGE).as_posix(), None)]
        found = sorted(messages_in(ast.parse(path.read_text("utf-8"))), key=lambda item: item[0])
        for _, text in found:
            if text not in NOTHING_TO_TRANSLATE:
                catalog.add(text, locations=place)

    infos = [info for info in uno.available() if info.name in RESERVED | YIELDING]
    for info in infos:
        texts = [info.title, info.description]
        texts += [f"{reason[0].upper()}{reason[1:]}." for _, reason in info.refuses]
        for option in info.options:
            texts += [option.title, option.description, *dict(option.labels).values()]
        for text in texts:
            catalog.add(text, auto_comments=[f"About {info.name}."])

    decks = [uno.make_rules(info.name) for info in infos if info.kind == "variant"]
    decks += [uno.make_rules("classic", options={"extra_wilds": x}) for x in ("swap", "shuffle")]
    decks += [uno.make_rules(house_rules=[i.name]) for i in infos if i.name.endswith("_pack")]
    for rules in decks:
        for color in rules.colors:
            catalog.add(color, context="color")
        for kind, name in lookups_of(rules).names.items():
            if not name.isdigit():
                catalog.add(name, context="card")
                catalog.add(usual_name(kind), context="card")  # for a narrator without the rules
    catalog.add(", ", context="list", auto_comments=["What stands between the items of a list."])
    for entry in (*lexicon.VERBS, *lexicon.WORDS):
        catalog.add(entry, context="typed", auto_comments=[TYPED])
    return catalog


def folder(language):
    return LOCALE / language / "LC_MESSAGES"


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file)


def main():
    messages = template()
    with (LOCALE / "uno_rules.pot").open("wb") as file:
        pofile.write_po(file, messages, width=100, include_lineno=False)
    for language in uno.languages()[1:]:
        path = folder(language) / "uno_rules.po"
        if not path.exists():
            continue
        catalog = read(path)
        catalog.update(messages, no_fuzzy_matching=True)
        for message in catalog:
            message.auto_comments = []
        with path.open("wb") as file:
            pofile.write_po(file, catalog, width=100, no_location=True, ignore_obsolete=True)
        with path.with_suffix(".mo").open("wb") as file:
            mofile.write_mo(file, catalog)


if __name__ == "__main__":
    main()
