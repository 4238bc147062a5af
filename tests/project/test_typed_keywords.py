"""A type checker sees the keywords of each function that passes a game's set-up on."""

import inspect
import subprocess
import sys

import pytest

import uno_rules as uno
from uno_rules._rules.keywords import Keywords

IMPORTS = """
from uno_rules.batch import BatchEnv
from uno_rules.pettingzoo import SingleAgentEnv, UnoEnv, env, raw_env
from uno_rules.simulation import simulate
from uno_rules.testing import check_variant, opening, position
"""
CALLS = ['position(["r1"], "r5", ', 'opening(2, "r5", ', "check_variant(", "simulate([], 1, ", "BatchEnv(1, "]
CALLS += ["env(", "raw_env(", "UnoEnv(", "SingleAgentEnv("]
RIGHT = 'variant="classic", house_rules=["stacking"], seed=1, dealer=0, hand_size=3, single_round=True'


def test_the_typed_keywords_are_those_of_make_rules_and_new_game():
    assert {*inspect.signature(uno.make_rules).parameters} == {"variant", *Keywords.__annotations__}
    others = {"players", "variant", "seed", "dealer"}
    assert {*inspect.signature(uno.new_game).parameters} == others | {*Keywords.__annotations__}


@pytest.mark.extras
@pytest.mark.slow
def test_mypy_refuses_a_misspelt_keyword_and_a_wrong_type(tmp_path):
    lines = [IMPORTS]
    for call in CALLS:  # strict mypy fails on an ignore that isn't needed
        lines.append(f"{call}{RIGHT})")
        lines.append(f'{call}varient="classic")  # type: ignore[call-arg]')
        lines.append(f'{call}hand_size="3")  # type: ignore[arg-type]')
    (tmp_path / "program.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--strict", "program.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "Success" in result.stdout, result.stdout
