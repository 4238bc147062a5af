"""The layers, the plugins' lack of privileges, and what importing costs."""

import ast
import graphlib
import re
from importlib.util import resolve_name

import attrs
import pytest
from support import EDITIONS, ROOT, python

import uno_rules as uno
from uno_rules import effects, events, hookspecs
from uno_rules._built_in import BUILT_IN

SOURCE = ROOT / "src/uno_rules"
LAYERS = [
    {"_model", "_built_in", "_extras"},
    {"_effects"},
    {"hookspecs"},
    {"_plugins"},
    {"_rules"},
    {"_engine"},
    {"_text", "_saves"},
    {"__init__", "effects", "events"},
    {"variants", "house_rules"},
    {
        "cli",
        "simulation",
        "bots",
        "pettingzoo",
        "testing",
        "__main__",
        "_pyinstaller",
        "encoding",
        "batch",
        "hosting",
        "svg",
    },
]
# Effects and hooks are handed the game, and the game runs them, so these annotations can't point downwards.
ANNOTATION_CYCLES = {
    ("_effects", "_engine.state"),
    ("_effects", "_engine.table"),
    ("_effects", "_engine.views"),
    ("_effects", "_rules.rules"),
    ("_engine.decisions", "_engine.state"),
    ("_engine.state", "_engine.table"),
    ("hookspecs", "_engine.state"),
    ("hookspecs", "_engine.table"),
    ("hookspecs", "_engine.views"),
    ("hookspecs", "_rules.rules"),
    ("hosting._menu", "hosting._settings"),  # settings have a menu, whose choices lead to settings
}
# pydantic and notebooks call methods of the values by name. Those import what they need when they are called.
IMPORTED_ON_DEMAND = {("_model.models", "_saves.models"), ("_engine.views", "svg.__init__")}
# For each field of a game, the modules of `_engine` that assign it. Most have one owner.
WRITERS = {
    **dict.fromkeys(["turn", "_next", "direction"], "turn"),
    **dict.fromkeys(["_call", "catchable"], "calls"),
    **dict.fromkeys(["_stacked", "_answered"], "penalties"),
    **dict.fromkeys(["_pending", "_agenda", "_followups", "phase", "to_act", "decision"], "agenda"),
    **dict.fromkeys(["_played_on", "_chosen"], "plays"),
    **dict.fromkeys(["round", "round_winner", "places", "winners", "dealer", "_knocked_out"], "round"),
    **dict.fromkeys(["players", "teams", "left"], "people"),
    **dict.fromkeys(["scores", "in_play", "_barred"], "people round"),
    **dict.fromkeys(["draw_pile", "discard_pile"], "piles plays round"),
    **dict.fromkeys(["side", "aside"], "piles"),
    **dict.fromkeys(["rules", "_key", "_legal"], ""),
    "_memory": "notes",
    "_counter": "chance",
    "tick": "step",
    "hands": "people piles plays",
    "color": "piles plays round table",
}
PARTS_OF_RULES = ("_lookups", "_hooks", "_plugins", "_sources")

PATHS = {".".join(path.relative_to(SOURCE).with_suffix("").parts): path for path in SOURCE.rglob("*.py")}
MODULES = {name: ast.parse(path.read_text("utf-8")) for name, path in PATHS.items()}
PLUGINS = [*SOURCE.glob("variants/*.py"), *SOURCE.glob("house_rules/*.py")]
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
        if not for_types and (name, target) not in IMPORTED_ON_DEMAND:
            assert layer(target.partition(".")[0]) <= layer(name.partition(".")[0]), (name, target)
            graph.add(name, target)
    graph.prepare()  # raises CycleError


def test_only_the_two_hooks_of_other_libraries_import_inside_a_function():
    found = {
        name
        for name, tree in MODULES.items()
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef) and name.startswith("_")
        if any(isinstance(node, ast.ImportFrom) and node.level for node in ast.walk(function))
    }
    assert found == {name for name, _ in IMPORTED_ON_DEMAND}


def test_nothing_reaches_into_the_interpreter():
    assert [
        name for name, tree in MODULES.items() if {"ctypes", "gc"} & {m for m, _, _ in imports(tree, "uno_rules.a")}
    ] == []


def attributes(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]


def writers_of(field, modules):
    """Whatever the object is called, unless it is the module's own or the draft of a view."""
    return {
        name
        for name, tree in modules.items()
        for node in attributes(tree)
        if isinstance(node.ctx, ast.Store) and node.attr == field and ast.unparse(node.value) not in ("self", "view")
    }


def test_each_field_of_a_game_has_only_its_listed_writers():
    assert {*WRITERS, "events"} == {field.name for field in attrs.fields(uno.State)}
    # A batch's games are rows of arrays, a room has its own fields, `testing` sets up positions,
    # and plugins write through the table.
    others = ("batch.", "hosting.", "testing.", "variants.", "house_rules.", "_effects.")
    modules = {name: tree for name, tree in MODULES.items() if not name.startswith(others)}
    found = {field: writers_of(field, modules) for field in WRITERS}
    assert found == {field: {f"_engine.{name}" for name in names.split()} for field, names in WRITERS.items()}


def test_a_write_is_noticed_under_any_name():
    assert writers_of("_pending", {"stray": ast.parse("imagined._pending = None")}) == {"stray"}


def test_modules_leave_one_anothers_private_attributes_alone():
    reaches = [
        f"{name}: {ast.unparse(node)}"
        for name, tree in MODULES.items()
        for node in attributes(tree)
        if not name.startswith("hosting.")  # its modules share the private fields of a room
        if re.match("_[^_]", node.attr)
        and node.attr not in (*WRITERS, *PARTS_OF_RULES)
        and ast.unparse(node.value) not in ("self", "cls")
    ]
    assert len(reaches) < 40, reaches  # this counts those of a module's own classes too


def test_no_hook_is_named_by_a_string():
    for tree in MODULES.values():
        assert not {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)} & set(hookspecs.SPECS)


def test_the_ready_made_effects_use_nothing_private():
    for name, tree in MODULES.items():
        if name.startswith("_effects."):
            reached = [node.attr for node in attributes(tree) if ast.unparse(node.value) != "self"]
            assert [attribute for attribute in reached if re.match("_[^_]", attribute)] == []


@pytest.mark.parametrize("path", PLUGINS, ids=lambda path: path.stem)
def test_a_plugin_uses_only_the_public_interface(path):
    tree = ast.parse(path.read_text("utf-8"))
    public = {"uno_rules": uno.__all__, "uno_rules.effects": effects.__all__, "uno_rules.events": events.__all__}
    for module, names, _ in imports(tree, "its_own_package"):
        if module.startswith("uno_rules"):
            assert names and set(names) <= set(public[module])
    assert [node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute) and node.attr[0] == "_"] == []


def plugins_named_in(text):
    """Two house rules are called after things that the core has too: a field, and an error's code."""
    kinds = {face.kind for variant in EDITIONS for face in uno.make_rules(variant).faces if "_" in face.kind}
    names = {*BUILT_IN, *kinds, "dip", "pizza"} - {"teams", "must_play"}
    without_examples = re.sub(r">>> .*(\n *\S.*)*", "", text)
    return re.findall(rf"\b({'|'.join(names)})\b", without_examples, re.I)


def test_the_core_names_no_edition_house_rule_or_card():
    core = [SOURCE / "hookspecs.py", *SOURCE.glob("_[a-z]*/*.py")]
    core = [path for path in core if path.stem not in ("migrations", "old_ways")]  # they know old saves
    found = [name for path in core for name in plugins_named_in(path.read_text("utf-8"))]
    assert found == ["pocket_pizza"]  # the default of `variant`
    assert plugins_named_in('if "deflect" in rules.house_rules:') == ["deflect"]


def test_the_game_never_asks_which_plugins_there_are():
    for name, tree in MODULES.items():
        if name.startswith(("_engine.", "_effects.")):
            assert not {"house_rules", "plugins"} & {node.attr for node in attributes(tree)}, name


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
    examples = [ROOT / "examples/chat_bot", ROOT / "examples/desktop", ROOT / "examples/tides/src"]
    assert "Success" in python("-m", "mypy", "--strict", program, *examples, cwd=tmp_path)
    assert "won" in python(program)
