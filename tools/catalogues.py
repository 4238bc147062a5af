"""Extract the messages, and update and compile the catalogues: python tools/catalogues.py

It does so for the library, and for each example that has sentences of its own. A test fails if the
template is out of date, or a catalogue is incomplete or not compiled.
"""

import ast
import datetime
import functools
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

import uno_rules as uno
from uno_rules._built_in import BUILT_IN
from uno_rules._effects.parting import DONE
from uno_rules._plugins.declarations import usual_name
from uno_rules._text import lexicon

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src/uno_rules"
LOCALE = PACKAGE / "locale"
MORE_EDITIONS = ROOT / "examples/more_editions/src/uno_more_editions"
EXAMPLES = [ROOT / "examples/web_table", ROOT / "examples/desktop", MORE_EDITIONS]
NOTHING_TO_TRANSLATE = {"{card}", "{color}", "{kind}", "{player}"}
TYPED = "What players may type for this, with commas between. The list can have any length."
#: The contexts whose entries a language may leave empty, and what each is for.
OPTIONAL = {
    "color forms": "Optional: other forms of this colour, with commas between, for {forms[0]} etc.",
    "card in a color": "Optional: this card's whole name, with {kind}, {color} or {forms[0]}.",
    "typed card": "Optional: other names that players may type for it, with commas between.",
}
DATE = datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)  # fixed, so that the files are stable


def literals(nodes):
    is_text = [isinstance(n, ast.Constant) and isinstance(n.value, str) for n in nodes]
    return tuple(node.value for node in nodes) if nodes and all(is_text) else ()


def messages_in(tree):
    """The text given to say, say.plural and translatable, and each prompt's question."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            name = ast.unparse(node.func)
            if name in ("say", "self", "self.say", "translatable", "uno.translatable", "Refused"):
                yield from ((node.lineno, text) for text in literals(node.args[:1]))
            elif name == "say.plural" and (forms := literals(node.args[:2])):
                yield node.lineno, forms
            for keyword in node.keywords:
                forms = literals(getattr(keyword.value, "elts", [keyword.value]))
                if forms and keyword.arg in ("you", "other_is_you"):
                    yield node.lineno, forms if len(forms) == 2 else forms[0]
        elif isinstance(node, ast.AnnAssign) and ast.unparse(node.target) == "question":
            yield from ((node.lineno, text) for text in literals([node.value]))


def extracted(package):
    catalog = Catalog(project="uno-rules", creation_date=DATE, header_comment="# uno-rules")
    for path in sorted(package.rglob("*.py")):
        place = [(path.relative_to(package).as_posix(), None)]
        found = sorted(messages_in(ast.parse(path.read_text("utf-8"))), key=lambda item: item[0])
        for _, text in found:
            if text not in NOTHING_TO_TRANSLATE:
                catalog.add(text, locations=place)
    return catalog


def add_optional(catalog, text, context):
    catalog.add(text, context=context, auto_comments=[OPTIONAL[context]])


def add_declared(catalog, infos, decks):
    """What plugins declare as data: their titles and options, and their cards and colours."""
    for info in infos:
        texts = [info.title, info.description]
        texts += [f"{reason[0].upper()}{reason[1:]}." for _, reason in info.refuses]
        for option in info.options:
            texts += [option.title, option.description, *dict(option.labels).values()]
        for text in texts:
            catalog.add(text, auto_comments=[f"About {info.name}."])
    for rules in decks:
        for color in rules.colors:
            catalog.add(color, context="color")
            add_optional(catalog, color, "color forms")
        for kind, name in rules._lookups.names.items():
            if not name.isdigit():
                catalog.add(name, context="card")
                catalog.add(usual_name(kind), context="card")  # for a narrator without the rules
                add_optional(catalog, name, "typed card")
                if any(face.color and face.kind == kind for face in rules.faces):
                    add_optional(catalog, name, "card in a color")


@functools.cache
def template():
    catalog = extracted(PACKAGE)
    infos = [info for info in uno.available() if info.name in BUILT_IN]
    decks = [uno.make_rules(info.name) for info in infos if info.kind == "variant"]
    decks += [uno.make_rules("classic", options={"extra_wilds": x}) for x in ("swap", "shuffle")]
    decks += [uno.make_rules(house_rules=[i.name]) for i in infos if i.name.endswith("_pack")]
    add_declared(catalog, infos, decks)
    catalog.add(", ", context="list", auto_comments=["What stands between the items of a list."])
    for entry in (*lexicon.VERBS, *lexicon.WORDS, lexicon.CARDS, lexicon.BEFORE, lexicon.AFTER):
        catalog.add(entry, context="typed", auto_comments=[TYPED])
    catalog.add(DONE, context="choice")
    return catalog


def template_of(package):
    """An example has only the messages that the library lacks."""
    if package == PACKAGE:
        return template()
    catalog = extracted(package)
    if package == MORE_EDITIONS:
        decks = [uno.make_rules(path.stem) for path in sorted(package.glob("[a-z]*.py"))]
        add_declared(catalog, [rules.plugins[-1] for rules in decks], decks)
        for word in ("regular", "flex", "take", "uno_spin"):
            catalog.add(word, context="choice")
    for message in template():
        catalog.delete(message.id[0] if message.pluralizable else message.id, message.context)
    return catalog


def folder(language, package=PACKAGE):
    return package / "locale" / language / "LC_MESSAGES"


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file)


def update(path, messages):
    catalog = read(path)
    catalog.update(messages, no_fuzzy_matching=True)
    for message in catalog:
        message.auto_comments = []
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=100, no_location=True, ignore_obsolete=True)
    with path.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, catalog)


def main():
    with (LOCALE / "uno_rules.pot").open("wb") as file:
        pofile.write_po(file, template(), width=100, include_lineno=False)
    for package in (PACKAGE, *EXAMPLES):
        messages = template_of(package)
        for language in uno.languages()[1:]:
            update(folder(language, package) / "uno_rules.po", messages)


if __name__ == "__main__":
    main()
