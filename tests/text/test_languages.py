"""Each built-in language is whole, and its labels and typed words work."""

import gettext
import io
import re
import shutil
import string

import catalogues
import pytest
from babel.messages import mofile
from support import EDITIONS, play, wander

import uno_rules as uno
from uno_rules import effects
from uno_rules.testing import position

NAMES = ["Ann", "Bob", "Cy", "7"]
FOREIGN = uno.languages()[1:]
CODE_NAME = re.compile(r"[a-z]_[a-z]|`|\bphase\b|[{}]")
MIXES = [(variant, []) for variant in EDITIONS] + [
    ("classic", ["swap_pack", "reverse_pack", "stack_pack", "defense_pack", "same_number", "strict_uno", "jump_in"])
]


def keys(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def placeholders(text):
    """A form of a colour counts as the colour."""
    names = {name for _, name, _, _ in string.Formatter().parse(text) if name}
    return {"color" if name.startswith("forms[") else name for name in names}


def test_the_template_has_every_message():
    """If this fails, run: python tools/catalogues.py"""
    assert keys(catalogues.read(catalogues.LOCALE / "uno_rules.pot")) == keys(catalogues.template())


@pytest.mark.parametrize("language", FOREIGN)
@pytest.mark.parametrize("package", [catalogues.PACKAGE, *catalogues.EXAMPLES], ids=lambda path: path.name)
def test_a_catalogue_is_complete_and_compiled(package, language):
    catalogue = catalogues.read(catalogues.folder(language, package) / "uno_rules.po")
    assert "model-written" in catalogue.header_comment.lower()
    assert keys(catalogue) == keys(catalogues.template_of(package))
    for message in filter(lambda message: message.id, catalogue):
        if message.context in catalogues.OPTIONAL:
            assert placeholders(message.string) <= {"color", "kind"}
            continue
        texts = message.id if message.pluralizable else [message.id]
        translations = message.string if message.pluralizable else [message.string]
        assert all(translations) and not message.fuzzy, message.id
        assert placeholders(translations[-1]) == placeholders(texts[-1]), message.id
        assert placeholders(translations[0]) <= placeholders(texts[-1]), message.id

    fresh = io.BytesIO()
    mofile.write_mo(fresh, catalogue)
    shipped = (catalogues.folder(language, package) / "uno_rules.mo").read_bytes()
    compiled = [gettext.GNUTranslations(io.BytesIO(data))._catalog for data in (fresh.getvalue(), shipped)]
    assert compiled[0] | {"": ""} == compiled[1] | {"": ""}


@pytest.mark.parametrize("language", uno.languages())
@pytest.mark.parametrize(("variant", "house_rules"), MIXES, ids=[*EDITIONS, "packs"])
def test_labels_are_distinct_and_plain_and_read_back(language, variant, house_rules):
    start = uno.new_game(NAMES, variant, house_rules=house_rules, seed=language, hand_size=4)
    say = uno.Narrator(NAMES, language, start.rules)
    assert len({say.card(face).casefold() for face in start.rules.faces}) == len(start.rules.faces)
    for text in (*say.summary(), *map(say.explain, start.rules.faces)):
        assert text and not CODE_NAME.search(text)
    for state in wander(start, 1, 40):
        view = uno.observe(state, state.to_act)
        assert not CODE_NAME.search(say.question(view))
        for move in view.legal_actions:
            assert not CODE_NAME.search(say.move(move))
            assert uno.parse_action(state, move.seat, say.move(move), language=language) == move


@pytest.mark.parametrize("language", FOREIGN)
def test_a_languages_own_words_are_read_without_their_labels(language):
    catalogue = catalogues.read(catalogues.folder(language) / "uno_rules.po")
    entries = reversed([m for m in catalogue if m.context == "typed"])  # a word's first list counts
    typed = {m.id.partition(",")[0]: re.split("[,、\uff0c] *", m.string) for m in entries}
    turn = position(["red 5, red skip, wild, blue 1", "blue 2"], "red 3", draw="green 9", variant="classic")
    say = uno.Narrator(turn.players, language, turn.rules)

    def read(state, text):
        return str(uno.parse_action(state, 0, text, language=language))

    for red in [say.color("red"), *typed["red"]]:
        assert read(turn, f"{red} 5") == read(turn, f"5 {red} uno").removesuffix(" uno") == "play red 5"
    assert {read(turn, f"{verb} r5") for verb in typed["play"]} == {"play red 5"}
    assert {read(turn, f"{wild} {say.color('blue')}") for wild in typed["wild"]} == {"play wild blue"}
    assert {read(turn, word) for word in typed["draw"]} == {"draw"}
    assert {read(play(turn, "0 draw"), word) for word in typed["pass"]} == {"pass"}
    assert read(turn, "red skip") == "play red skip"


@pytest.mark.parametrize(
    ("tag", "same"),
    [
        *[(tag, "pt_BR") for tag in ("pt-BR", "PT", "pt-PT")],
        *[(tag, "zh_Hans") for tag in ("zh", "zh-hans", "zh_CN.UTF-8", "zh-SG", "zh-Hans-CN", "zh-Hans-HK")],
        *[(tag, "de") for tag in ("de-AT", "de_DE@euro")],
        ("es-419", "es"),
    ],
)
def test_tags_as_people_write_them(tag, same):
    assert uno.Narrator([], tag).color("red") == uno.Narrator([], same).color("red") != "red"


@pytest.mark.parametrize(
    ("folder", "tag"), [("it", "it-CH"), ("nl-BE", "nl_be"), ("sr@latin", "sr-Latn"), ("sr@latin", "sr_RS.UTF-8@latin")]
)
def test_a_hosts_catalogue_is_found_and_a_damaged_one_is_named(tmp_path, folder, tag):
    for host in ("whole", "damaged"):
        shutil.copytree(catalogues.LOCALE / "fr", tmp_path / host / folder)
    assert uno.Narrator([], tag, locale=tmp_path / "whole").color("red") == "rouge"
    (tmp_path / "damaged" / folder / "LC_MESSAGES/uno_rules.mo").write_text("junk")
    with pytest.raises(uno.SetupError, match=r"uno_rules\.mo is unreadable"):
        uno.Narrator([], tag, locale=tmp_path / "damaged")


def test_traditional_chinese_is_not_answered_in_simplified():
    assert uno.Narrator([], "zh-Hant").color("red") == uno.Narrator([], "zh-TW").color("red") == "red"


@pytest.mark.parametrize(("variant", "house_rules"), MIXES, ids=[*EDITIONS, "packs"])
def test_chinese_has_no_spaces_between_sentences_and_no_western_commas(variant, house_rules):
    start = uno.new_game(NAMES, variant, house_rules=house_rules, seed=1)
    say = uno.Narrator(NAMES, "zh_Hans", start.rules)
    texts = [*say.summary(), *map(say.explain, start.rules.faces)]
    for state in wander(start, 1, 60):
        view = uno.observe(state, state.to_act)
        refusals = filter(None, (uno.why_not(view, card) for card in view.hand))
        texts += [say.question(view), *map(say.error, refusals), *map(say.event, view.events)]
    assert [text for text in texts if "。 " in text or ", " in text] == []


def test_a_host_joins_its_text_as_the_language_does():
    english, chinese = uno.Narrator([], "en"), uno.Narrator([], "zh_Hans")
    assert english.paragraph("One.", "", "Two.") == "One. Two."
    assert chinese.paragraph("一。", "二。") == "一。二。"
    assert chinese.paragraph("Untranslated.", "二。") == "Untranslated. 二。"
    assert (english.listed("abc"), chinese.listed("abc")) == ("a, b, c", "a、b、c")
    assert effects.Cards(kinds=["1", "2", "3"]).words(chinese) == "1、2和3"
