"""Settings, and a lobby's menu."""

import pytest
from support import EDITIONS, HOUSE_RULES, plugin

import uno_rules as uno
from uno_rules.hosting import Settings


def entry(settings, key, language="en"):
    return next(entry for entry in settings.menu(language) if entry.key == key)


def choice(settings, key, value, language="en"):
    return next(choice for choice in entry(settings, key, language).choices if choice.value == value)


def test_a_value_that_is_the_editions_own_counts_as_not_set():
    settings = Settings("Classic", hand_size=7, target_score=100, options={"extra_wilds": None})
    assert settings == Settings("classic", target_score=100)
    assert settings.variant == "classic"
    assert settings.hand_size is None
    assert choice(settings, "variant", "pocket_pizza").settings == Settings(target_score=100)


def test_listing_a_menu_makes_no_rule_set():
    made = []
    settings = Settings(house_rules=[plugin(uno_check_rules=lambda rules: made.append(rules))])
    stacking = choice(settings, "stacking", True, "de")
    assert len(made) == 1
    assert stacking.settings.house_rules[1] == "stacking"
    assert len(made) == 2


@pytest.mark.parametrize(
    ("settings", "key", "value", "says"),
    [
        (
            Settings("no_mercy"),
            "stacking",
            True,
            "Stacking doesn't go with UNO Show 'Em No Mercy. No Mercy has this rule already.",
        ),
        (
            Settings("flip"),
            "swap_pack",
            True,
            "Swap Pack doesn't go with UNO Flip. No card can be added to a two-sided deck.",
        ),
        (
            Settings("classic", house_rules=["teams", "stacking"]),
            "play_on",
            True,
            "Play on for places doesn't go with Teams. A team's round ends",
        ),
        (
            Settings(house_rules=["teams"]),
            "team_count",
            3,
            "Number of teams (3) doesn't go with UNO Pocket Pizza Pizza. There are too few seats",
        ),
        (
            Settings(house_rules=["extra_decks", "teams"], options={"team_count": 4}),
            "extra_decks",
            False,
            "Extra decks (off) doesn't go with Number of teams.",
        ),
        (
            Settings("classic", hand_size=30),
            "hand_limit",
            True,
            "Hand limit doesn't go with Cards in a hand. A hand would be knocked out",
        ),
    ],
)
def test_a_clash_names_the_other_choice_and_the_reason(settings, key, value, says):
    clash = choice(settings, key, value)
    assert clash.settings is None
    assert clash.why_not.startswith(says)


@pytest.mark.slow
@pytest.mark.parametrize("variant", EDITIONS)
def test_every_built_in_clash_has_a_reason_in_the_players_language(variant):
    for name in HOUSE_RULES:
        english, chinese = (choice(Settings(variant), name, True, language) for language in ("en", "zh_Hans"))
        if english.settings is None:
            assert english.why_not.count(". ") >= 1
            assert chinese.why_not.count("。") == 2


def test_another_edition_keeps_a_rule_that_fits_only_with_a_later_choice():
    settings = Settings("classic", house_rules=["teams", "stacking", "extra_decks"], options={"team_count": 4})
    assert choice(settings, "variant", "pocket_pizza").settings == Settings(
        house_rules=["teams", "stacking", "extra_decks"], options={"team_count": 4}
    )
    assert choice(settings, "variant", "attack").settings.house_rules == ("teams", "extra_decks")
    assert choice(settings, "teams", False).settings.options == {}


def test_an_option_without_words_of_its_own_gets_plain_ones_within_its_limits():
    options = [uno.Option("slice_count", 8, "Slices.", maximum=9), uno.Option("hot", False, "Chili.")]
    settings = Settings(house_rules=[plugin(uno_info=lambda: uno.Info("mine", options=options))])
    assert entry(settings, "slice_count").title == "Slice count"
    assert [c.value for c in entry(settings, "slice_count").choices] == [4, 7, 8, 9]
    assert [c.label for c in entry(settings, "hot", "fr").choices] == ["non", "oui"]


def test_a_suggested_value_that_the_option_refuses_is_its_plugins_fault():
    option = uno.Option("sides", 6, "Sides.", maximum=20, suggested=[100])
    with pytest.raises(uno.PluginError, match="at most 20"):
        Settings(house_rules=[plugin(uno_info=lambda: uno.Info("mine", options=[option]))])
