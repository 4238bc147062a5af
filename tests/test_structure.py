"""The layers, the plugins' lack of privileges, and what importing costs."""

import ast
import re
from importlib.util import resolve_name

import pytest
from support import EDITIONS, HOUSE_RULES, ROOT, python

import uno_rules as uno
from uno_rules import effects, events

SOURCE = ROOT / "src/uno_rules"
LAYERS = [
    {"_values"},
    {"_engine"},
    {"_edges"},
    {"__init__", "effects", "events", "hookspecs"},
    {"variants", "house_rules"},
    {"cli", "simulation", "bots", "pettingzoo", "testing", "__main__"},
]
PLUGINS = [*SOURCE.glob("variants/[a-z]*.py"), *SOURCE.glob("house_rules/[a-z]*.py")]
PLUGINS += (ROOT / "examples/tides/src/uno_tides").glob("[a-z]*.py")


def layer(part):
    return next(number for number, parts in enumerate(LAYERS) if part in parts)


def imports(tree, package):
    """What runs; imports for the type checker alone don't count."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.ImportFrom):
            yield resolve_name("." * node.level + (node.module or ""), package), [alias.name for alias in node.names]
        elif isinstance(node, ast.Import):
            yield from ((alias.name, []) for alias in node.names)
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            yield from imports(node, package)


def test_imports_point_one_way():
    upward, checked = [], 0
    for path in SOURCE.rglob("*.py"):
        parts = path.relative_to(SOURCE).with_suffix("").parts
        for module, _ in imports(ast.parse(path.read_text("utf-8")), ".".join(["uno_rules", *parts[:-1]])):
            if module.partition(".")[0] == "uno_rules":
                checked += 1
                if layer([*module.split("."), "__init__"][1]) > layer(parts[0]):
                    upward.append((path.name, module))
    assert (upward, checked > 200) == ([], True)


@pytest.mark.parametrize("path", PLUGINS, ids=lambda path: path.stem)
def test_a_plugin_uses_only_the_public_interface(path):
    tree = ast.parse(path.read_text("utf-8"))
    public = {"uno_rules": uno.__all__, "uno_rules.effects": effects.__all__, "uno_rules.events": events.__all__}
    for module, names in imports(tree, None):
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
print(sorted({name.partition(".")[0] for name in new} - set(sys.stdlib_module_names)))
print([name for name in new if name.startswith(("uno_rules.variants.", "uno_rules.house_rules."))])
"""
    assert python("-c", code).splitlines() == [
        "['attr', 'attrs', 'pluggy', 'uno_rules']",
        "['uno_rules.variants.classic']",
    ]


def test_a_hosts_program_passes_strict_mypy_and_runs(tmp_path):
    program = ROOT / "tests/fixtures/typed_host.py"
    examples = [ROOT / "examples/chat_bot.py", ROOT / "examples/tides/src"]
    assert "Success" in python("-m", "mypy", "--strict", program, *examples, cwd=tmp_path)
    assert "won" in python(program)
