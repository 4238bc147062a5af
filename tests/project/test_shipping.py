"""The library where games ship: without metadata, in a zip, and frozen."""

import os
import shutil
import sys
from pathlib import Path

import attr
import attrs
import pluggy
import pytest
from support import ROOT, install, python

import uno_rules as uno

EVERYTHING = """
import uno_rules as uno
infos = uno.available(on_error=print)
for info in infos:
    setup = {"variant": info.name} if info.kind == "variant" else {"variant": "classic", "house_rules": [info.name]}
    state = uno.new_game(max(4, uno.make_rules(**setup).players[0]), **setup)
    assert uno.loads(uno.dumps(state)) == state
print(len(infos), len({uno.Narrator([], language)("The game is over.") for language in uno.languages()}))
"""
BUILT_IN = 6 + 26


@pytest.fixture
def bare(tmp_path):
    """A folder with the packages' own files and no metadata."""
    for package in (uno, attr, attrs, pluggy):
        source = Path(package.__file__).parent
        shutil.copytree(source, tmp_path / "bare" / source.name, ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path / "bare"


def alone(*folders, code=EVERYTHING):
    return python("-S", "-c", code, env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, folders))})


def test_a_copy_of_the_folder_has_every_edition_rule_and_language(bare):
    assert alone(bare) == f"{BUILT_IN} 7\n"


def test_so_does_a_zip(bare):
    assert alone(shutil.make_archive(bare, "zip", bare)) == f"{BUILT_IN} 7\n"


@pytest.mark.parametrize("zipped", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("name", ["single", "__main__"])
def test_a_plugin_that_is_a_single_module_has_the_catalogues_beside_it(tmp_path, name, zipped):
    site = tmp_path / "site"
    shutil.copytree(Path(uno.__file__).parent / "locale/fr", site / "locale/it")
    (site / f"{name}.py").write_text(
        "import sys, uno_rules as uno\n"
        "@uno.hookimpl\n"
        "def uno_catch_penalty(): return 3\n"
        "print(uno.Narrator([], 'it', uno.make_rules(house_rules=[sys.modules[__name__]])).color('red'))\n"
    )
    place = shutil.make_archive(site, "zip", site) if zipped else str(site)
    command = [place] if name == "__main__" else ["-c", f"import sys; sys.path.append({place!r}); import single"]
    assert python(*command) == "rouge\n"


@pytest.mark.slow
def test_a_one_file_program_has_the_built_in_and_the_installed_plugins(tmp_path):
    install(ROOT / "examples/tides", tmp_path / "site")
    french = 'print(uno.Narrator([], "fr", uno.make_rules("tides")).color("sea"))'
    (tmp_path / "game.py").write_text(EVERYTHING + french)
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    installed = python("game.py", cwd=tmp_path, env=env).split()[0]
    assert int(installed) >= BUILT_IN + 2
    python("-m", "PyInstaller", "--onefile", "--log-level=WARN", "game.py", cwd=tmp_path, env=env)
    shutil.rmtree(tmp_path / "site")
    program = tmp_path / "dist" / ("game.exe" if sys.platform == "win32" else "game")
    assert python(program=program).split() == [installed, "7", "mer"]
