"""The library's values as fields of a pydantic model."""

import jsonschema
import pytest
from support import wander

import uno_rules as uno

pytestmark = pytest.mark.extras
pydantic = pytest.importorskip("pydantic")


class Message(pydantic.BaseModel):
    card: uno.Card
    move: uno.Move
    view: uno.View
    events: list[uno.Event]


def test_a_model_writes_as_to_data_does_reads_it_back_and_fits_its_own_schema():
    schemas = [Message.model_json_schema(mode=mode) for mode in ("validation", "serialization")]
    for state in wander(uno.new_game(3, "flip", house_rules=["stacking"], seed=2), seed=1, steps=8):
        view = uno.observe(state, state.to_act)
        message = Message(card=view.top, move=view.legal_actions[0], view=view, events=view.events)
        data = message.model_dump(mode="json")
        assert data["view"] == uno.to_data(view)
        assert data["move"] == uno.to_data(message.move)
        assert Message.model_validate_json(message.model_dump_json()) == message
        for schema in schemas:
            jsonschema.Draft202012Validator(schema).validate(data)


def test_a_move_may_leave_out_its_defaults_and_must_be_a_players():
    adapter = pydantic.TypeAdapter(uno.Move)
    play = {"type": "Play", "seat": 0, "card": {"card": "red 1"}}
    assert adapter.validate_python(play) == uno.Play(0, uno.Card("red", "1"))
    jsonschema.validate(play, adapter.json_schema())
    for wrong in ({"type": "Leave", "seat": 0}, play | {"card": "red 1"}, "draw"):
        with pytest.raises(pydantic.ValidationError):
            adapter.validate_python(wrong)
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, adapter.json_schema())


@pytest.mark.filterwarnings("error")
def test_in_a_union_other_values_stay_as_they_are():
    adapter = pydantic.TypeAdapter(list[uno.Card | int | None])
    assert adapter.dump_python([uno.Card(None, "wild"), 3, None]) == [{"card": "wild"}, 3, None]


@pytest.mark.parametrize("mode", ["python", "json"])
def test_a_model_leaves_out_what_it_is_told_to(mode):
    reply = pydantic.create_model("Reply", view=(uno.View, ...))(view=uno.observe(uno.new_game(2, seed=1), 0))
    assert "hand" in reply.model_dump(mode=mode)["view"]
    assert "hand" not in reply.model_dump(mode=mode, exclude={"view": {"hand"}})["view"]
    assert reply.model_dump(mode=mode, include={"view": {"seat"}}) == {"view": {"seat": 0}}
    assert '"hand"' not in reply.model_dump_json(exclude={"view": {"hand"}})
