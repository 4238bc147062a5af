"""The examples in the README and the manual, and those in examples/."""

import doctest
import inspect
import os
import re
import shlex
import sys
import types

import pytest
from support import ROOT, install, python

from uno_rules import testing

TUTORIAL = ROOT / "docs/plugins/tutorial.md"
PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))) if "_build" not in page.parts]
BLOCK = re.compile(r"^```(python|pycon|console)\n(.*?)^```$", re.M | re.S)
VIEW = "uno.observe(uno.new_game(2, 'classic', seed=1), 0)"
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_page(page, env=None):
    """Blocks run in order and share their names. A console block's commands must print what it shows."""
    module = types.ModuleType(f"docs_{page.stem}")
    sys.modules[module.__name__] = module
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(text, page.name, "exec"), vars(module))
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
            test.globs = vars(module)
            assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
        else:
            for command, _, expected in (part.partition("\n") for part in re.split(r"^\$ ", text, flags=re.M)[1:]):
                program, *arguments = shlex.split(command)
                printed = python("-m", program.replace("-", "_"), *arguments, input="", env=env)
                assert doctest.OutputChecker().check_output(expected, printed, FLAGS), printed


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page != TUTORIAL and BLOCK.search(page.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_a_pages_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_page(page)


def test_the_tutorial_ends_in_an_installed_plugin(tmp_path):
    (folder := tmp_path / "uno-storm").mkdir()
    for name, text in re.findall(r"^:caption: (\S+)\n\n(.*?)^```$", TUTORIAL.read_text("utf-8"), re.M | re.S):
        (folder / name).write_text(text, "utf-8")
    install(folder, tmp_path / "site")
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    assert "2 passed" in python("-m", "pytest", "-q", cwd=folder, env=env)
    run_page(TUTORIAL, env)


def example_beside(entry, page):
    """The pycon block that comes directly after this entry of the reference."""
    pattern = rf"^\.\. auto\w+:: {re.escape(entry)}\n```\n\n```pycon\n(.*?)^```$"
    found = re.search(pattern, (ROOT / "docs" / page).read_text("utf-8"), re.M | re.S)
    return found[1] if found else ""


def test_every_function_for_tests_is_called_in_an_example_beside_its_entry():
    functions = [name for name in testing.__all__ if inspect.isfunction(getattr(testing, name))]
    assert functions
    assert [name for name in functions if f"{name}(" not in example_beside(name, "plugins/testing.md")] == []


def test_the_example_package_is_found_through_its_entry_points(tmp_path):
    install(ROOT / "examples/tides", tmp_path)
    env = {**os.environ, "PYTHONPATH": str(tmp_path)}
    assert "passed" in python("-m", "pytest", "-q", "-p", "no:cacheprovider", ROOT / "examples/tides/tests", env=env)


@pytest.mark.slow
def test_the_learning_example_learns(tmp_path):
    """A few seconds of training take it from hardly any of the rounds to nearly half."""
    script = ROOT / "examples/learn/train.py"
    files = ["--plot", tmp_path / "curve.png", "--save", tmp_path / "policy"]
    printed = python(script, "--updates", 20, "--rounds", 600, *files)
    assert python(script, "--rounds", 600, "--load", tmp_path / "policy") == printed
    code = f"import train, uno_rules as uno; print(train.load_bot({str(tmp_path / 'policy')!r})({VIEW}, None))"
    assert python("-c", code, cwd=script.parent).startswith(("play", "draw"))
    assert float(re.search(r"won ([\d.]+)% of 600 rounds", printed)[1]) > 40
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


STAND_IN_FOR_SB3 = """
class MaskablePPO:
    def __init__(self, policy, env, **settings):
        self.env = env

    def learn(self, steps):
        return self

    def predict(self, observation, action_masks, deterministic):
        assert self.env.observation_space.contains(observation)
        return action_masks.argmax(), None
"""


@pytest.mark.slow
def test_the_ppo_recipe_plays_its_match_with_a_stand_in_for_the_learner(tmp_path):
    (tmp_path / "sb3_contrib.py").write_text(STAND_IN_FOR_SB3)
    printed = python(ROOT / "examples/learn/maskable_ppo.py", env={**os.environ, "PYTHONPATH": str(tmp_path)})
    assert 200 < int(re.fullmatch(r"The policy won (\d+) of 2000 rounds.\n", printed)[1]) < 1000


def test_the_comparison_of_house_rules_draws_its_picture(tmp_path):
    python(ROOT / "examples/compare_house_rules.py", tmp_path / "plot.png", 10)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
