"""The layers, the plugins' lack of privileges, and what importing costs."""

import ast
import graphlib
import re
from importlib.util import resolve_name

import pytest
from support import EDITIONS, HOUSE_RULES, ROOT, python

import uno_rules as uno
from uno_rules import effects, events, hookspecs

SOURCE = ROOT / "src/uno_rules"
LAYERS = [
    {"_values", "_built_in", "_extras"},
    {"_effects"},
    {"_rules"},
    {"_game"},
    {"_text", "_saves"},
    {"__init__", "effects", "events", "hookspecs"},
    {"variants", "house_rules"},
    {"cli", "simulation", "bots", "pettingzoo", "testing", "__main__", "_pyinstaller", "encoding", "batch"},
]
# Effects and hooks are handed the game, and the game runs them, so these annotations can't point downwards.
ANNOTATION_CYCLES = {
    ("_effects", "_game.game"),
    ("_effects", "_game.table"),
    ("_effects", "_rules.rules"),
    ("_game.game", "_game.table"),
    ("_rules.defaults", "_game.game"),
    ("_rules.hooks", "_game.game"),
    ("_rules.hooks", "_game.table"),
    ("_rules.hooks", "_rules.rules"),
}
OWNERS = {
    "_game.turn": {"turn", "next", "direction"},
    "_game.calls": {"call", "catchable"},
    "_game.penalties": {"stacked", "answered"},
    "_game.agenda": {"pending", "agenda", "followups", "phase", "to_act", "decision"},
    "_game.plays": {"played_on", "chosen"},
    "_game.chance": {"counter"},
}
PATHS = {".".join(path.relative_to(SOURCE).with_suffix("").parts): path for path in SOURCE.rglob("*.py")}
MODULES = {name: ast.parse(path.read_text("utf-8")) for name, path in PATHS.items()}
PLUGINS = [*SOURCE.glob("variants/[a-z]*.py"), *SOURCE.glob("house_rules/[a-z]*.py")]
PLUGINS += (ROOT / "examples/tides/src/uno_tides").glob("[a-z]*.py")


def layer(part):
    return next(number for number, parts in enumerate(LAYERS) if part in parts)


def imports(tree, package, for_types=False):
    """Each imported module, the names taken from it, and whether only the type checker imports it."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield module, [alias.name for alias in node.names], for_types
        elif isinstance(node, ast.Import):
            yield from ((alias.name, [], for_types) for alias in node.names)
        else:
            guarded = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
            yield from imports(node, package, for_types or guarded)


def inner_imports():
    for name, tree in MODULES.items():
        for module, names, for_types in imports(tree, f"uno_rules.{name}".rpartition(".")[0]):
            if module.partition(".")[0] == "uno_rules":
                for taken in names:
                    path = f"{module}.{taken}".split(".")[1:]
                    candidates = [path, [*path, "__init__"], path[:-1], [*path[:-1], "__init__"]]
                    yield name, next(filter(MODULES.__contains__, map(".".join, candidates))), for_types


def test_imports_point_one_way_and_form_no_cycle():
    edges = set(inner_imports())
    assert len(edges) > 200
    upwards = {(re.sub(r"(?<=_effects)\..*", "", name), target) for name, target, for_types in edges if for_types}
    assert upwards == ANNOTATION_CYCLES
    graph = graphlib.TopologicalSorter()
    for name, target, for_types in edges:
        if not for_types:
            assert layer(target.partition(".")[0]) <= layer(name.partition(".")[0]), (name, target)
            graph.add(name, target)
    graph.prepare()  # raises CycleError


def attributes(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]


def test_each_part_of_a_turn_has_one_writer():
    for owner, fields in OWNERS.items():
        writers = {
            name
            for name, tree in MODULES.items()
            if not name.startswith("batch.")  # its games are rows of arrays, and no `Game`
            for node in attributes(tree)
            if isinstance(node.ctx, ast.Store) and node.attr in fields and ast.unparse(node.value).endswith("game")
        }
        assert writers == {owner}


def test_modules_leave_one_anothers_private_attributes_alone():
    reaches = [
        f"{name}: {ast.unparse(node)}"
        for name, tree in MODULES.items()
        for node in attributes(tree)
        if re.match("_[^_]", node.attr) and ast.unparse(node.value) not in ("self", "cls")
    ]
    assert len(reaches) < 40, reaches  # this counts those of a module's own classes too


def test_no_hook_is_named_by_a_string():
    for tree in (tree for name, tree in MODULES.items() if name != "hookspecs"):
        assert not {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)} & set(hookspecs.__all__)


def test_the_ready_made_effects_use_nothing_private():
    for name, tree in MODULES.items():
        if name.startswith("_effects."):
            reached = [node.attr for node in attributes(tree) if ast.unparse(node.value) != "self"]
            assert [attribute for attribute in reached if re.match("_[^_]", attribute)] == []


@pytest.mark.parametrize("path", PLUGINS, ids=lambda path: path.stem)
def test_a_plugin_uses_only_the_public_interface(path):
    tree = ast.parse(path.read_text("utf-8"))
    public = {"uno_rules": uno.__all__, "uno_rules.effects": effects.__all__, "uno_rules.events": events.__all__}
    for module, names, _ in imports(tree, None):
        if module.startswith("uno_rules"):
            assert names and set(names) <= set(public[module])
    assert [node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute) and node.attr[0] == "_"] == []


def test_the_core_names_no_edition_house_rule_or_card():
    kinds = {face.kind for variant in EDITIONS for face in uno.make_rules(variant).faces if "_" in face.kind}
    names = re.compile(rf"\b({'|'.join([*EDITIONS, *HOUSE_RULES, *kinds, 'dip', 'pizza'])})\b", re.I)
    found = [name for path in SOURCE.glob("_[a-z]*/*.py") for name in names.findall(path.read_text("utf-8"))]
    assert found == ["pocket_pizza"]  # the default of `variant`


def test_importing_loads_only_attrs_pluggy_and_the_standard_library_and_a_game_only_its_plugins():
    code = """
import sys
before = set(sys.modules)
import uno_rules
uno_rules.new_game(2, "classic")
new = set(sys.modules) - before
standard = {*sys.stdlib_module_names, "_missing_stdlib_info"}  # Python 3.15 generates that one
print(sorted({name.partition(".")[0] for name in new} - standard))
print([name for name in new if name.startswith(("uno_rules.variants.", "uno_rules.house_rules."))])
"""
    assert python("-c", code).splitlines() == [
        "['attr', 'attrs', 'pluggy', 'uno_rules']",
        "['uno_rules.variants.classic']",
    ]


@pytest.mark.extras
def test_a_hosts_program_passes_strict_mypy_and_runs(tmp_path):
    program = ROOT / "tests/fixtures/typed_host.py"
    examples = [ROOT / "examples/chat_bot", ROOT / "examples/tides/src"]
    assert "Success" in python("-m", "mypy", "--strict", program, *examples, cwd=tmp_path)
    assert "won" in python(program)
