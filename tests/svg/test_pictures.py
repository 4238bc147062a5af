"""Looks, and the pictures that are made of them."""

import io
import xml.etree.ElementTree as xml

import draw_cards
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import EDITIONS, plugin

import uno_rules as uno
from uno_rules import Card, CardSpec, svg
from uno_rules.cli import main
from uno_rules.effects import Skip, Take
from uno_rules.testing import position

PACKS = ["swap_pack", "reverse_pack", "stack_pack", "defense_pack"]
DECKS = [uno.make_rules(variant) for variant in EDITIONS]
DECKS += [uno.make_rules("classic", house_rules=PACKS, options={"extra_wilds": x}) for x in ("swap", "shuffle")]
TEXT = "{http://www.w3.org/2000/svg}text"


def edition(*specs, colors=("sea", "sand"), **info):
    numbers = [CardSpec(str(number), copies=9, colored=colors, points=1) for number in (1, 2)]
    return uno.make_rules(
        plugin(uno_info=lambda: uno.Info("mine", kind="variant", **info), uno_cards=lambda: [*numbers, *specs])
    )


def contrast(one, other):
    def light(color):
        parts = [part / 255 for part in bytes.fromhex(color[1:])]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.05 + sum(share * part for share, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    return max(light(one) / light(other), light(other) / light(one))


@pytest.mark.parametrize("rules", DECKS, ids=str)
def test_every_built_in_face_has_its_own_sign_which_is_drawn_and_is_not_its_initials(rules):
    looks = [rules.look(face) for face in rules.faces]
    assert len({(look.fill, look.sign) for look in looks}) == len(looks)
    for face, look in zip(rules.faces, looks, strict=True):
        assert contrast(look.fill, look.ink) >= 4.5
        assert not any(character.isalpha() or character == "·" for character in look.sign)
        assert look.sign not in [part.text for part in xml.fromstring(svg.card(face, rules)).iter(TEXT)]


def test_a_colour_looks_the_same_in_every_edition():
    looks = {(color, rules.color_look(color)) for rules in DECKS for color in rules.colors}
    assert len(looks) == len({look.shape for _, look in looks}) == len({look.emoji for _, look in looks}) == 8


@given(st.binary(min_size=3, max_size=3))
def test_any_declared_fill_gets_a_legible_ink(fill):
    from uno_rules._rules.looks import color_looks

    look = color_looks(["sea"], {"sea": f"#{fill.hex().upper()}"})["sea"]
    assert look.fill == f"#{fill.hex()}"
    assert contrast(look.fill, look.ink) >= 4.5


def test_a_plugins_look_is_declared_or_else_derived_and_never_shared():
    rules = edition(
        CardSpec("wild_storm", copies=1, points=1, effects=[Take(2, "others"), Skip()]),
        CardSpec("wild_calm", copies=1, points=1),
        CardSpec("wild_still", copies=1, points=1),
        CardSpec("wild_star", copies=1, points=1, sign="✦"),
        CardSpec("big_wave", copies=1, colored=True, points=1),
        colors=("sea", "sand", "mud"),
    )
    signs = [rules.look(Card(None, f"wild_{kind}")).sign for kind in ("storm", "calm", "still", "star")]
    assert signs == ["+2⊘", "✦CA", "✦ST", "✦"]
    assert rules.look(Card("sea", "big_wave")).sign == "BW"
    assert len({rules.color_look(color).shape for color in rules.colors}) == 3


def test_two_colours_with_one_fill_still_differ():
    info = uno.Info("paint", colors={"red": "#0b6e8f", "blue": "#0b6e8f"})
    rules = uno.make_rules("classic", house_rules=[plugin(uno_info=lambda: info)])
    assert rules.color_look("red").fill == "#0b6e8f"
    assert len({(rules.look(face).fill, rules.look(face).sign) for face in rules.faces}) == len(rules.faces)


def test_a_wrong_colour_or_sign_is_refused():
    with pytest.raises(uno.PluginError, match="#rrggbb"):
        uno.make_rules(house_rules=[plugin(uno_info=lambda: uno.Info("mine", colors={"red": '"/><script>'}))])
    with pytest.raises(uno.PluginError, match="sign must be"):
        edition(CardSpec("wave", copies=1, points=1, sign="far too long"))
    with pytest.raises(uno.SetupError, match="not a colour"):
        DECKS[0].color_look("mauve")


def test_names_and_signs_stay_text():
    rules = edition(CardSpec("wild_storm", name="<b>&", sign="<i>", copies=1, points=1))
    state = position(["wild_storm, sea 1", "sand 1"], "sea 2", players=["<script>\uffff", "A&B"], variant=rules)
    texts = [part.text for part in xml.fromstring(svg.table(uno.observe(state, 0))).iter(TEXT)]
    assert {"<script>", "A&B", "<b>&", "<i>"} <= set(texts)


@pytest.mark.parametrize("language", uno.languages())
def test_a_table_names_its_cards_in_any_language(language):
    state = uno.new_game(10, "flip", hand_size=9, seed=1)
    picture = xml.fromstring(svg.table(uno.observe(state, 3), language=language))
    say = uno.Narrator(state.players, language, state.rules)
    assert say.color(state.color) in [part.text for part in picture.iter(TEXT)]


def test_a_notebook_shows_a_view_without_secrets_and_no_state():
    states = [position(["red 1, wild", other], "red 5") for other in ("blue 1, blue 2", "green 7, green 8")]
    pictures = [[uno.observe(state, seat)._repr_svg_() for state in states] for seat in (0, 1)]
    assert [first == second for first, second in pictures] == [True, False]
    assert not hasattr(states[0], "_repr_svg_")


@pytest.mark.extras
def test_pygame_draws_every_face_differently():
    import pygame

    rules = DECKS[-1]
    pictures = [svg.back(), *(svg.card(face, rules) for face in rules.faces)]
    drawn = [pygame.image.load(io.BytesIO(picture.encode()), "card.svg") for picture in pictures]
    assert len({pygame.image.tobytes(surface, "RGBA") for surface in drawn}) == len(pictures)


def test_the_command_writes_a_deck_and_overwrites_nothing_in_silence(tmp_path, capsys):
    command = ["cards", "--out", str(tmp_path / "deck"), "--variant", "flip"]
    assert main(command) == main(command) == 0
    files = {path.name: path for path in (tmp_path / "deck").iterdir()}
    assert len(files) == len(DECKS[EDITIONS.index("flip")].faces) + 1
    files["back.svg"].unlink()
    files["pink-draw_five.svg"].write_text("mine")
    assert main(command) == 1
    assert "pink-draw_five.svg" in capsys.readouterr().err
    assert files["pink-draw_five.svg"].read_text() == "mine"
    assert not files["back.svg"].exists()
    assert main([*command, "--overwrite"]) == 0
    assert files["pink-draw_five.svg"].read_text().startswith("<svg")


def test_the_manual_shows_todays_cards():
    """If this fails, run: python tools/draw_cards.py"""
    assert draw_cards.FILE.read_text("utf-8") == draw_cards.sheet()
