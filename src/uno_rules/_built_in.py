"""The plugins that come with the library.

They are ordinary plugins. They are listed here so that they are found without any metadata, as in
a zip or a frozen program.
"""

EDITIONS = ("classic", "pocket_pizza", "flip", "no_mercy", "all_wild", "attack")
_HOUSE_RULES = """
    stacking seven_zero jump_in draw_to_match force_play no_bluffing auto_pass low_score teams
    play_on must_play clean_finish same_number number_start deflect no_penalty_skip hand_limit
    auto_uno early_uno strict_uno open_hands extra_decks
    swap_pack reverse_pack stack_pack defense_pack
"""

#: The module of each, by its name.
BUILT_IN = {name: f"uno_rules.variants.{name}" for name in EDITIONS}
BUILT_IN |= {name: f"uno_rules.house_rules.{name}" for name in _HOUSE_RULES.split()}
