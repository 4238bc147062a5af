"""Directives whose tables come from the code."""

from collections import Counter
from typing import ClassVar, get_args

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

import uno_rules as uno
from uno_rules import svg
from uno_rules._model.refusals import SENTENCES, RefusalCode
from uno_rules.batch import BatchEnv

EDITIONS = ["pocket_pizza", "classic", "flip", "no_mercy", "all_wild", "attack"]
OPTION_HEADING = ("Option", "Default", "Meaning")


def cell(content):
    return nodes.entry("", content if isinstance(content, nodes.Node) else nodes.paragraph(text=str(content)))


def pictures(faces, rules):
    small = 'width="48" height="72"'
    drawn = [svg.card(face, rules).replace('width="120" height="180"', small, 1) for face in faces]
    return nodes.raw("", " ".join(drawn), format="html")


def deck_rows(faces, rules):
    """One row for each kind, and one for all the numbers that do nothing."""
    say, counts = uno.Narrator((), rules=rules), Counter(face.kind for face in faces)
    first = {face.kind: face for face in reversed(rules.sorted(faces))}
    plain = [kind for kind in counts if kind.isdigit() and not rules.effects(first[kind])]
    plain.sort(key=int)
    rows = [("Card", "Name", "Count", "Points", "What it does")]
    if plain:
        is_at_face_value = all(rules.points(first[kind]) == int(kind) for kind in plain)
        points = "its number" if is_at_face_value else ", ".join(sorted({str(rules.points(first[k])) for k in plain}))
        by_count = {counts[kind]: [k for k in plain if counts[k] == counts[kind]] for kind in plain}
        each = "; ".join(f"{count} of each of {', '.join(kinds)}" for count, kinds in by_count.items())
        rows.append((pictures([first[plain[-1]]], rules), "Numbers", each, points, ""))
    for kind, face in reversed(first.items()):
        if kind not in plain:
            name = say.card(face).removeprefix(f"{face.color} ")
            named = nodes.paragraph("", "", nodes.Text(f"{name} ("), nodes.literal(text=kind), nodes.Text(")"))
            rows.append(
                (pictures([face], rules), named, counts[kind], rules.points(face), say.explain(face, brief=True))
            )
    return rows


def deck_tables(rules):
    fronts, backs = [card.face for card in rules.deck], [card.back for card in rules.deck if card.back]
    sides = {"The first side": fronts, "The second side": backs} if backs else {"The deck": fronts}
    return {f"{title}: {len(faces)} cards{in_colors(faces)}": deck_rows(faces, rules) for title, faces in sides.items()}


def in_colors(faces):
    colors = [*dict.fromkeys(face.color for face in faces if face.color)]
    return f" in {', '.join(colors)}" if colors else ""


def table(title, rows):
    group = nodes.tgroup("", *(nodes.colspec(colwidth=1) for _ in rows[0]), cols=len(rows[0]))
    for section, part in ((nodes.thead(), rows[:1]), (nodes.tbody(), rows[1:])):
        section += [nodes.row("", *map(cell, row)) for row in part]
        group += section
    return nodes.table("", nodes.title(text=title), group, classes=["colwidths-auto"])


def code(text):
    return nodes.paragraph("", "", nodes.literal(text=text))


def option_row(option):
    values = ""
    if option.choices:
        values = f" It is one of {', '.join(map(repr, option.choices))}."
    elif option.minimum is not None and option.maximum is not None:
        values = f" The range is {option.minimum} to {option.maximum}."
    return code(option.name), code(repr(option.default)), option.description + values


def house_rules():
    """The built-in ones. The example package's may be installed too."""
    return [info for info in uno.available() if info.kind == "house_rule" and info.name != "elimination"]


class Deck(SphinxDirective):
    required_arguments = 1
    option_spec: ClassVar = {"unofficial": directives.unchanged}

    def run(self):
        rules = uno.make_rules(self.arguments[0])
        fewest, most = rules.players
        goal = "one round" if rules.single_round else f"{rules.target_score} points to win"
        facts = f"{fewest} to {most} players, {rules.hand_size} cards each, {goal}."
        note = f" (unofficial: {self.options['unofficial']})" if "unofficial" in self.options else ""
        tables = [table(title + note, rows) for title, rows in deck_tables(rules).items()]
        if options := [option_row(option) for info in rules.plugins for option in info.options]:
            tables.append(table("Options", [OPTION_HEADING, *options]))
        return [nodes.paragraph(text=facts), *tables]


class Pack(SphinxDirective):
    required_arguments = 1

    def run(self):
        rules = uno.make_rules("classic", house_rules=self.arguments)
        usual = uno.make_rules("classic").kinds
        added = [card for card in rules.deck if card.kind not in usual]
        return [table(f"The {len(added)} cards, as they play in Classic", deck_rows(added, rules))]


class HouseRules(SphinxDirective):
    def run(self):
        rules = [(code(info.name), info.description) for info in house_rules()]
        options = [(code(info.name), *option_row(option)) for info in house_rules() for option in info.options]
        return [
            table("The house rules", [("Rule", "What it does"), *rules]),
            table("Their options", [("Rule", *OPTION_HEADING), *options]),
        ]


class Combinations(SphinxDirective):
    def run(self):
        reasons = []

        def verdict(edition, name):
            try:
                uno.make_rules(edition, house_rules=[name])
            except uno.SetupError as error:
                reasons.append(nodes.list_item("", nodes.paragraph(text=str(error))))
                return "no"
            return "yes"

        names = [info.name for info in house_rules()]
        rows = [(name, *(verdict(edition, name) for edition in EDITIONS)) for name in names]
        grid = table("Which house rules go with which edition", [("", *EDITIONS), *rows])
        return [grid, nodes.bullet_list("", *reasons, bullet="-")]


class BatchCoverage(SphinxDirective):
    def run(self):
        def is_covered(edition, *house_rules):
            try:
                BatchEnv(1, 4, edition, house_rules=house_rules)
            except uno.SetupError:
                return False
            return True

        names = [info.name for info in uno.available() if info.kind == "house_rule"]
        rows = []
        for edition in EDITIONS:
            covered = [name for name in names if is_covered(edition, name)]
            rows.append((edition, "yes" if is_covered(edition) else "no", ", ".join(covered)))
        heading = ("Edition", "Covered", "With any mix of these house rules")
        return [table("What the batch covers", [heading, *rows])]


class ErrorCodes(SphinxDirective):
    def run(self):
        rows = [
            (nodes.paragraph("", "", nodes.literal(text=code)), SENTENCES[code])
            for code in sorted(get_args(RefusalCode))
        ]
        return [table("The codes, and their usual sentences", [("Code", "What the player reads"), *rows])]


def setup(app):
    app.add_directive("error-codes", ErrorCodes)
    app.add_directive("batch-coverage", BatchCoverage)
    app.add_directive("combinations", Combinations)
    app.add_directive("deck", Deck)
    app.add_directive("pack", Pack)
    app.add_directive("house-rules", HouseRules)
    return {"parallel_read_safe": True}
