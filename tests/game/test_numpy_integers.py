"""NumPy's integers count as whole numbers, and never get into a game."""

import pytest

import uno_rules as uno
from uno_rules.testing import position

pytestmark = pytest.mark.extras
np = pytest.importorskip("numpy")


def test_as_a_seed_a_count_or_a_setting():
    state = uno.new_game(np.int64(3), seed=np.uint32(7), dealer=np.int8(1), hand_size=np.int64(4))
    assert uno.dumps(state) == uno.dumps(uno.new_game(3, seed=7, dealer=1, hand_size=4))


def test_as_a_seat():
    state = position(["red 7, red 2", "blue 1", "blue 2"], top="red 5", house_rules=["seven_zero"])
    zero, two = np.int64(0), np.int32(2)
    assert uno.dumps(uno.observe(state, zero)) == uno.dumps(uno.observe(state, 0))
    assert uno.dumps(uno.observe(state, two)) == uno.dumps(uno.observe(state, 2))
    assert uno.legal_actions(state, zero) == uno.legal_actions(state)
    assert state.hand_points(two) == 2
    state = uno.step(state, uno.parse_action(state, zero, "red 7"), by=zero)
    for loose, plain in [
        (uno.Choose(zero, two), uno.Choose(0, 2)),
        (uno.Leave(two), uno.Leave(2)),
        (uno.Timeout(zero), uno.Timeout(0)),
    ]:
        assert uno.dumps(uno.step(state, loose)) == uno.dumps(uno.step(state, plain))
        assert uno.dumps(loose) == uno.dumps(plain)
    assert uno.describe(state.events[0], state.players, viewer=two) == "Player 0 plays red 7."


@pytest.mark.parametrize("wrong", [np.True_, np.float64(1), np.array([1])], ids=repr)
def test_its_other_values_are_refused(wrong):
    with pytest.raises(uno.SetupError, match="seed"):
        uno.new_game(2, seed=wrong)
    with pytest.raises(uno.IllegalActionError, match="no seat"):
        uno.observe(uno.new_game(2), wrong)
