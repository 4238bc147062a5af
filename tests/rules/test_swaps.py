"""Swapping the deck, the wilds and the scoring gives a right game, with true help."""

import json
import random
from collections import Counter

import attrs
import pytest
from hypothesis import Phase, event, given, settings
from hypothesis import strategies as st
from support import EDITIONS, EVERY_EDITION, at, listed, play, plugin, sizes

import uno_rules as uno
from uno_rules import Card, CardSpec, bots
from uno_rules.effects import Answer, Effect, Offer, Penalty, Skip
from uno_rules.hosting import Settings
from uno_rules.testing import ConformanceError, check_variant, position
from uno_rules.testing._invariants import check_help

X, Y = "yellow 1, yellow 2", "green 1, green 2"
COUNT_CARDS = plugin("count_cards", uno_hand_points=lambda state, seat: len(state.hands[seat]))
ONE_A_ROUND = plugin("one_a_round", uno_score_round=lambda state: {state.round_winner: 1})
FIRST_ROUND = plugin("first_round", uno_winners=lambda state: [state.round_winner])


def deck_of(edition, **options):
    return plugin("deck", uno_deck=lambda: uno.make_rules(edition, options=options).deck)


def cards(*specs):
    return plugin("cards", uno_cards=lambda: specs)


def default(*hands, house_rules, top="red 3"):
    return at(*hands, top=top, variant="pocket_pizza", house_rules=house_rules)


def help_of(*house_rules, variant="pocket_pizza", **setup):
    rules = uno.make_rules(variant, house_rules=house_rules, **setup)
    say = uno.Narrator([], rules=rules)
    return " ".join([*say.summary(), *map(say.explain, rules.faces)])


def about(rules, face, language="en"):
    say = uno.Narrator([], language, rules)
    return (
        say.card(face),
        say.explain(face),
        rules.points(face),
        rules.look(face),
        rules.effects(face),
        rules.names_color(face),
    )


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_swapped_deck_has_its_printed_meanings_and_passes_the_check(edition):
    own, swapped = uno.make_rules(edition), uno.make_rules(house_rules=[deck_of(edition)])
    for face in own.faces:
        if face.kind.isdigit():
            assert (swapped.effects(face), swapped.points(face)) == ((), int(face.kind))
        elif face.kind not in uno.make_rules().kinds:
            assert about(swapped, face)[2:] == about(own, face)[2:]
    check_variant(swapped, games=1, steps=20)


def test_where_editions_differ_the_nearest_one_decides():
    wild = Card(None, "wild_draw_four")
    challengeable = [
        uno.make_rules(house_rules=[deck_of(name)]).can_be_challenged(wild) for name in ("classic", "all_wild")
    ]
    assert challengeable == [True, False]
    assert uno.make_rules(house_rules=[deck_of("classic", extra_wilds="shuffle")]).effects(
        Card(None, "wild_shuffle_hands")
    )


def test_a_kind_that_nobody_explains_is_refused_with_a_near_one_and_the_cure():
    with pytest.raises(uno.SetupError, match=r"'draw_too'.*Did you mean 'draw_two'.*effects=\[\]"):
        uno.make_rules(house_rules=[cards(CardSpec("draw_too", copies=1, colored=True, points=20))])
    assert uno.make_rules(house_rules=[cards(CardSpec("draw_too", copies=1, points=20, effects=[]))])


def test_a_card_that_is_added_without_effects_under_a_name_of_its_own_does_nothing():
    rules = uno.make_rules(house_rules=[cards(CardSpec("wave", copies=1, colored=True, points=20))])
    assert rules.effects(Card("red", "wave")) == ()


@pytest.mark.parametrize("kind", ["draw_two", "draw_too"])
def test_a_save_that_was_made_with_blank_cards_goes_on_with_them_blank(kind):
    then, now = (cards(CardSpec(kind, copies=1, colored=True, points=20, effects=effects)) for effects in ([], None))
    save = json.loads(uno.dumps(default(f"red {kind}, red 1", X, house_rules=[then]))) | {"format": 2}
    state = uno.loads(uno.dumps(uno.loads(json.dumps(save), plugins=[now])), plugins=[now])
    assert sizes(uno.step(state, uno.Play(0, Card("red", kind)))) == (1, 2)


@pytest.mark.parametrize("order", [1, -1])
def test_a_deck_and_wilds_combine_in_either_order(order):
    wilds = cards(
        CardSpec("wild_dip", copies=0),
        CardSpec("hit_two", copies=0),
        CardSpec("wild_draw_six", like="no_mercy", copies=1),
    )
    kinds = Counter(card.kind for card in uno.make_rules(house_rules=[deck_of("classic"), wilds][::order]).deck)
    assert (kinds["wild_dip"], kinds["wild_draw_six"], kinds.total()) == (0, 1, 109)
    with pytest.raises(uno.PluginError, match="no such kind"):
        uno.make_rules(house_rules=[deck_of("classic"), cards(CardSpec("wild_dipp", copies=0))][::order])


@pytest.mark.parametrize("language", uno.languages())
@pytest.mark.parametrize(
    ("edition", "face"),
    [
        ("no_mercy", "wild_color_roulette"),
        ("no_mercy", "red skip_everyone"),
        ("party", "red point_taken"),
        ("spin", "red spin_2"),
    ],
)
def test_a_borrowed_card_is_as_in_its_edition(edition, face, language):
    face = Card.parse(face)
    rules, own = uno.make_rules(house_rules=[cards(CardSpec(face.kind, like=edition))]), uno.make_rules(edition)
    name, explained, *rest = about(rules, face, language)
    own_name, own_explained, *own_rest = about(own, face, language)
    assert (name, rest, rules.deck.count(face)) == (own_name, own_rest, own.deck.count(face))
    assert explained == own_explained or (
        edition == "party" and len(explained) < len(own_explained)
    )  # there is no link to end


def test_a_borrowed_card_can_have_another_name_and_other_parts():
    rules = uno.make_rules(
        house_rules=[
            cards(
                CardSpec("wild_anchovies", like=" No_Mercy : wild_draw_six", points=7),
                CardSpec("wild_dip", like="classic:wild_draw_four"),
                CardSpec("hit_two", like="attack", effects=[Penalty(3)], colored=["red"]),
            )
        ]
    )
    assert about(rules, Card(None, "wild_anchovies"))[::2] == ("Wild Anchovies", 7, (Penalty(6),))
    assert "draw pile" not in about(rules, Card(None, "wild_dip"))[1]
    assert rules.look(Card("red", "hit_two")).sign == "+3"
    assert [sum(card.kind == kind for card in rules.deck) for kind in ("wild_anchovies", "wild_dip", "hit_two")] == [
        4,
        1,
        2,
    ]


@pytest.mark.parametrize(
    ("spec", "says"),
    [
        (CardSpec("skip", like="no_mercey"), "Did you mean 'no_mercy'"),
        (CardSpec("skip_evryone", like="no_mercy"), "Did you mean 'skip_everyone'"),
        (CardSpec("skip", like="stacking"), "no edition 'stacking'"),
        (CardSpec("flip", like="flip"), "only one side"),
        (CardSpec("wild_team_play", like="team_play"), "needs the other rules of team_play"),
    ],
)
def test_a_card_that_cannot_be_borrowed_is_refused_with_the_reason(spec, says):
    with pytest.raises(uno.UnoError, match=says):
        uno.make_rules(house_rules=[cards(spec)])


def test_an_edition_cannot_borrow_from_itself(installed):
    text = "import uno_rules as uno\n@uno.hookimpl\ndef uno_info(): return uno.Info('loop', kind='variant')\n"
    installed("uno_loop", "loop", text + "@uno.hookimpl\ndef uno_cards(): return [uno.CardSpec('skip', like='loop')]")
    with pytest.raises(uno.PluginError, match="from itself"):
        uno.make_rules("loop")


def test_the_help_speaks_of_no_card_that_is_gone():
    assert "Dip Into The Deck." in help_of()
    assert "Dip" not in help_of(cards(CardSpec("wild_dip", copies=0)))
    assert "bluff" not in help_of(cards(CardSpec("wild_draw_two", copies=0)))
    assert "wheel" not in help_of(cards(*[CardSpec(f"spin_{n}", copies=0) for n in range(1, 6)]), variant="spin")
    assert ("A 7 swaps" in help_of("seven_zero"), "A 0" in help_of("seven_zero")) == (True, False)
    assert "A 7" not in help_of(cards(CardSpec("7", effects=[])), variant="no_mercy")
    assert "Every card is a wild" not in help_of(deck_of("classic"), variant="all_wild")


@pytest.mark.parametrize(
    ("house_rule", "points", "usual", "target"),
    [
        ("stacking", True, True, True),
        ("hand_limit", True, True, True),
        ("low_score", True, False, True),
        (COUNT_CARDS, False, False, True),
        (ONE_A_ROUND, False, False, True),
        (FIRST_ROUND, True, True, False),
    ],
)
def test_the_help_and_the_lobby_follow_the_scoring(house_rule, points, usual, target):
    text = help_of(house_rule)
    assert ("It counts" in text, "points of the cards" in text, "250" in text) == (points, usual, target)
    assert ("target_score" in [entry.key for entry in Settings(house_rules=[house_rule]).menu()]) == target


@pytest.mark.parametrize(
    ("house_rule", "is_offered"),
    [("stack_pack", True), (deck_of("classic"), False), (cards(CardSpec("wild", copies=0)), False)],
)
def test_no_option_is_offered_for_cards_that_are_gone(house_rule, is_offered):
    assert ("plain_wilds" in [entry.key for entry in Settings(house_rules=[house_rule]).menu()]) == is_offered
    assert ("Plain Wilds" in help_of(house_rule)) == is_offered


def test_the_check_fails_a_help_that_names_a_missing_card():
    boast = plugin(uno_help=lambda: {"mine": "Beware of the Wild Draw Four."})
    with pytest.raises(ConformanceError, match="names the card 'Wild Draw Four', which the deck lacks"):
        check_variant(house_rules=[boast], games=1, steps=1)
    check_help(uno.make_rules("classic", house_rules=[boast]))


@pytest.mark.parametrize("returned", [Skip(), [Penalty(1)]])
@pytest.mark.parametrize("hook", ["uno_turn_started", "uno_round_started"])
def test_a_hook_that_only_reacts_may_not_return_effects(hook, returned):
    with pytest.raises(uno.PluginError, match=rf"{hook}.*table\.then"):
        uno.new_game(2, house_rules=[plugin(**{hook: lambda: returned})], seed=1)


@pytest.mark.parametrize("bare", [CardSpec("skip", points=1), [CardSpec("skip", points=1)]])
def test_a_bare_card_is_refused_with_the_line_that_wraps_it(bare):
    with pytest.raises(uno.SetupError, match=r"def uno_cards\(self\): return \[CardSpec\('skip'"):
        uno.make_rules(house_rules=[bare])


@attrs.frozen
class Knock(uno.Move):
    pass


@attrs.frozen
class DumpHand(Effect):
    seat: int

    def apply(self, table):
        table.move(table.hands[self.seat], self.seat, "discard", "shed")


KNOCKING = plugin(
    "knocking",
    uno_extra_moves=lambda seat: [Offer(Knock(seat), [DumpHand(seat)])] * (seat == 1),
    uno_advise=lambda view: [uno.Accept(view.seat), Knock(view.seat)],
)


@pytest.mark.parametrize("bot", [bots.random_bot, bots.heuristic_bot, bots.react, *map(bots.level, bots.LEVELS)])
@pytest.mark.parametrize("to_act", [0, 1])
def test_every_bot_makes_the_first_legal_move_that_is_advised(bot, to_act):
    view = uno.observe(at("red 1, red 2", "red 4, red 5", house_rules=[KNOCKING], to_act=to_act), 1)
    assert {bot(view, random.Random(seed)) for seed in range(10)} == {Knock(1)}


def test_a_playout_follows_advice_out_of_turn_and_a_timeout_does_not():
    state = at("red 1", "blue 4, blue 5", house_rules=[KNOCKING])
    assert bots.playout(state, random.Random(1)).round_winner == 1
    assert sizes(uno.step(at("red 1", X, house_rules=[KNOCKING], to_act=1), uno.Timeout(1))) == (1, 3)


def test_an_advised_bot_says_uno_first():
    keen = plugin(uno_advise=lambda view: [uno.Play(view.seat, Card("red", "2")), uno.Draw(view.seat)])
    state = at("red skip, red 2", X, house_rules=[keen])
    assert str(bots.random_bot(uno.observe(state, 0), random.Random(1))) == "play red 2 uno"
    assert bots.random_bot(uno.observe(play(state, "0 red skip"), 0), random.Random(1)) == uno.CallUno(0)


def test_in_spins_race_a_bot_shouts_or_leaves_it_to_its_partner():
    hands = ["red spin_1, red 2, red 4, red 6", "blue 1, blue 2", "blue 3, blue 4", "blue 5, blue 6"]
    state = play(
        position(hands, "red 3", variant="spin", house_rules=["teams"], options={"wheel": "uno_spin"}), "0 red spin 1"
    )
    moves = [bots.level("easy")(uno.observe(state, seat), random.Random(1)) for seat in (0, 2)]
    assert moves == [uno.Pass(0), uno.Choose(2, "uno_spin")]


def test_no_mercy_stacks_by_the_penalty_that_a_card_really_gives():
    harsher = CardSpec("wild_harsh", copies=1, points=50, effects=[Penalty(1)], answer=Answer([Penalty(4)]))
    hands = "red draw_two, red 1", "wild_harsh, red 2, red 3", "blue draw_two, blue draw_four, blue 1"
    state = at(*hands, variant="no_mercy", house_rules=[plugin := cards(harsher)])
    moves = "0 red draw_two", "1 wild harsh red"
    assert listed(play(state, *moves)) == ["play blue draw_four", "accept"]
    old = uno.loads(json.dumps(json.loads(uno.dumps(state)) | {"format": 2}), plugins=[plugin])
    assert listed(play(old, *moves)) == ["play blue draw_four", "play blue draw_two", "accept"]


LENT = [(name, kind) for name in EVERY_EDITION for kind in uno.make_rules(name).kinds if not kind.isdigit()]
BORROWED = st.builds(
    lambda lent, is_renamed, copies: CardSpec("mine" if is_renamed else lent[1], like=":".join(lent), copies=copies),
    st.sampled_from(LENT),
    st.booleans(),
    st.sampled_from([None, 1, 2]),
)
REMOVED = st.builds(
    CardSpec, st.sampled_from(["wild_dip", "wild_draw_four", "skip", "reverse", "wild", "7"]), copies=st.just(0)
)


@settings(max_examples=100, phases=[Phase.generate])
@given(
    variant=st.sampled_from(["pocket_pizza", "pocket_pizza", *EVERY_EDITION]),
    deck=st.lists(st.sampled_from(EDITIONS).map(deck_of), max_size=1),
    specs=st.lists(BORROWED | REMOVED, max_size=3, unique_by=lambda spec: spec.kind),
    scoring=st.lists(st.sampled_from([COUNT_CARDS, ONE_A_ROUND, FIRST_ROUND, "low_score"]), max_size=1),
    rng=st.randoms(use_true_random=True),
)
def test_any_mix_of_swaps_is_refused_with_a_reason_or_plays_to_its_end_with_true_help(
    variant, deck, specs, scoring, rng
):
    house_rules = [*deck, cards(*specs), *scoring]
    rng.shuffle(house_rules)
    try:
        rules = uno.make_rules(variant, house_rules=house_rules, rounds=2)
    except (uno.SetupError, uno.PluginError) as error:
        event("refused")
        assert "failed in" not in str(error)
        assert len(str(error).split()) > 6
        return
    check_help(rules)
    text = help_of(*house_rules, variant=variant)
    assert f"The deck has {len(rules.deck)} cards" in text
    assert "bluff" not in text or any(map(rules.can_be_challenged, rules.faces))
    assert "It counts" not in text or scoring not in ([COUNT_CARDS], [ONE_A_ROUND])
    state = uno.new_game(rules.player_counts[0], rules, seed=rng.randrange(999))
    while not state.is_over:
        assert state.tick < 5000
        state = uno.step(state, bots.heuristic_bot(uno.observe(state, state.to_act), rng))
    assert uno.loads(uno.dumps(state), plugins=[p for p in house_rules if p != "low_score"]) == state


def test_an_edition_with_a_deck_of_its_own_drops_its_bases_option_about_the_deck():
    mine = plugin(
        uno_info=lambda: uno.Info("mine", kind="variant", base="pocket_pizza"),
        uno_deck=lambda: uno.make_rules("classic").deck,
    )
    assert "Plain Wilds" in " ".join(uno.Narrator([], rules=uno.make_rules()).summary())
    assert "Plain Wilds" not in " ".join(uno.Narrator([], rules=uno.make_rules(mine)).summary())
