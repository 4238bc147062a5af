"""The library where games ship: without metadata, in a zip, frozen, and beside damaged packages."""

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


def test_damaged_neighbours_harm_no_game(bare, tmp_path):
    files = {
        "latin-1.dist-info": "# café\n[uno_rules]\nfine = fine_plugin\n".encode("latin-1"),
        "no_equals-1.dist-info": b"[console_scripts]\njust words\n[uno_rules]\nmore words\n",
        "binary-1.dist-info": bytes(range(256)),
        "uno_rules-0.0.8.dist-info": b"[uno_rules]\nclassic = uno_rules.old_home\n",
        "uno_rules-0.0.9.dist-info": None,
    }
    for name, content in files.items():
        (tmp_path / "site" / name).mkdir(parents=True)
        if content:
            (tmp_path / "site" / name / "entry_points.txt").write_bytes(content)
    hook = "from uno_rules import hookimpl\n@hookimpl\ndef uno_catch_penalty(): return 3\n"
    (tmp_path / "site/fine_plugin.py").write_text(hook)
    assert alone(tmp_path / "site", bare) == f"{BUILT_IN + 1} 7\n"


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
