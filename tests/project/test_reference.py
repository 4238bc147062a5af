"""The API reference has an entry for every public name, and for every name that is taught."""

import ast
import functools
import importlib
import inspect
import re
from collections import Counter

import attrs
import pytest
from support import ROOT

from uno_rules import hookspecs
from uno_rules._model import errors

pytestmark = pytest.mark.extras

PARTS = "batch bots effects encoding events hookspecs hosting pettingzoo pettingzoo.vector simulation svg testing"
MODULES = ["uno_rules", *(f"uno_rules.{part}" for part in PARTS.split())]
PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))) if "_build" not in page.parts]
DIRECTIVE = re.compile(r"^(?:\.\. |```\{(?:py:)?)(\w+)(?:::|\}) ([\w.]+)\n((?:   :.*\n)*)", re.M)


@functools.cache
def public():
    """Each public name in full, with its value."""
    found = {}
    for module in map(importlib.import_module, MODULES):
        names = hookspecs.SPECS if module is hookspecs else module.__all__
        found |= {f"{module.__name__}.{name}": getattr(module, name) for name in names}
    return found


@functools.cache
def entries():
    """The full name and the options of each entry, wherever in the manual it stands."""
    found = []
    for page in PAGES:
        module = None
        for directive, name, options in DIRECTIVE.findall(page.read_text("utf-8")):
            if directive in ("module", "currentmodule", "automodule"):
                module = name
                names = importlib.import_module(name).__all__ if directive == "automodule" else ()
                found += [(f"{module}.{name}", "") for name in names if name not in re.findall(r"\w+", options)]
            elif directive.removeprefix("auto") in ("class", "data", "decorator", "exception", "function"):
                found.append((name if name.startswith("uno_rules.") else f"{module}.{name}", options))
    return found


def documented():
    return {name: options for name, options in entries() if name in public()}


@functools.cache
def definitions(module):
    """For each class of a module, whether each of its members has a docstring or a ``#:`` comment."""
    source = inspect.getsource(module)
    lines, classes = source.splitlines(), {}
    for owner in (node for node in ast.parse(source).body if isinstance(node, ast.ClassDef)):
        members = classes[owner.name] = {}
        for node in ast.walk(owner):
            if isinstance(node, ast.FunctionDef) and node in owner.body:
                members[node.name] = members.get(node.name) or bool(ast.get_docstring(node))
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                for target in getattr(node, "targets", None) or [node.target]:
                    name = ast.unparse(target)
                    if node in owner.body or re.fullmatch(r"self\.\w+", name):
                        name = name.removeprefix("self.")
                        members[name] = members.get(name) or lines[node.lineno - 2].lstrip().startswith("#:")
    return classes


def members_of(kind):
    """The errors name the package as their module, so that tracebacks show their public names."""
    module = errors if kind.__module__ == "uno_rules" else inspect.getmodule(kind)
    return definitions(module).get(kind.__name__, {})


def test_every_public_module_is_checked_here():
    folder = ROOT / "src/uno_rules"
    found = {path.stem for path in (*folder.glob("*.py"), *(init.parent for init in folder.glob("*/__init__.py")))}
    assert {name for name in found if name[0] != "_"} - {"cli", "house_rules", "variants"} <= set(PARTS.split())


def test_every_public_name_has_one_entry():
    """A class that two modules export has its entry under one of them."""
    counts = Counter((name.rpartition(".")[2], id(public()[name])) for name, _ in entries() if name in public())
    assert [name for name, value in public().items() if counts[name.rpartition(".")[2], id(value)] != 1] == []


def test_every_public_function_and_class_has_a_docstring():
    things = {name: value for name, value in public().items() if inspect.isfunction(value) or inspect.isclass(value)}
    assert [name for name, value in things.items() if not value.__doc__] == []


def test_every_public_attribute_and_method_is_explained():
    """A field may be explained in its class's docstring, an override by its base, and another library's name there."""
    missing = []
    for name in documented():
        if inspect.isclass(kind := public()[name]):
            ours = [base for base in kind.__mro__ if base.__module__.startswith("uno_rules")]
            explained = {member for base in ours for member, has_text in members_of(base).items() if has_text}
            if attrs.has(kind):
                named = re.findall(r"``(\w+)", " ".join(base.__doc__ or "" for base in ours))
                explained |= attrs.fields_dict(kind).keys() & named
            for base in set(kind.__mro__) - set(ours):
                explained |= {*vars(base), *inspect.get_annotations(base)}
            members = {member for base in ours for member in members_of(base) if member[0] != "_"}
            missing += [f"{name}.{member}" for member in sorted(members - explained)]
    assert not missing, " ".join(missing)


def taught_code():
    """The Python of each page of the manual, and of each example."""
    for page in PAGES:
        blocks = re.findall(
            r"^```(python|pycon|\{code-block\} python)\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S
        )
        for language, text in blocks:
            lines = re.findall(r"^(?:>>>|\.\.\.) (.*)", text, re.M) if language == "pycon" else text.splitlines()
            yield page, "\n".join(line for line in lines if not line.startswith(":"))
    for file in sorted(ROOT.glob("examples/**/*.py")):
        if not {"build", ".venv"} & set(file.relative_to(ROOT).parts):
            yield file, file.read_text("utf-8")


def names_in(code):
    """The full names that this code takes from the library."""
    nodes, modules = [*ast.walk(ast.parse(code))], {"uno": "uno_rules", "uno_rules": "uno_rules"}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "uno_rules":
            for alias in node.names:
                if (name := f"{node.module}.{alias.name}") in MODULES:
                    modules[alias.asname or alias.name] = name
                else:
                    yield name
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in modules:
            yield f"{modules[node.value.id]}.{node.attr}"


def test_the_manual_and_the_examples_use_only_names_that_have_an_entry():
    """The built-in plugins have pages of their own."""
    used = {(str(path.relative_to(ROOT)), name) for path, code in taught_code() for name in names_in(code)}
    assert len(used) > 200
    known = {*public(), *MODULES, *dict(entries())}
    plugins = ("uno_rules.variants.", "uno_rules.house_rules.")
    assert sorted((path, name) for path, name in used if name not in known and not name.startswith(plugins)) == []


def test_every_callable_that_raises_says_so():
    """This sees only a ``raise`` in the callable's own body."""
    callables = {name: value for name, value in public().items() if inspect.isfunction(value)}
    for name, kind in public().items():
        for member, value in vars(kind).items() if inspect.isclass(kind) else ():
            if member[0] != "_" and inspect.isfunction(function := getattr(value, "__func__", value)):
                callables[f"{name}.{member}"] = function
    raising = re.compile(r"^ +raise (?!NotImplementedError)", re.M)
    found = {name: function for name, function in callables.items() if raising.search(inspect.getsource(function))}
    assert len(found) > 30
    silent = [name for name, function in found.items() if ":raises " not in (function.__doc__ or "")]
    assert not silent, " ".join(silent)
