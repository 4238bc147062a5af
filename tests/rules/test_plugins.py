"""What a plugin can bring through the public hooks."""

import pickle
import random
from typing import ClassVar

import attrs
import pytest
from support import hand, listed, on_red_one, play, plugin, sizes, told, waiting

import uno_rules as uno
from uno_rules import Card, Info, Option
from uno_rules.bots import playout, sample_state
from uno_rules.effects import ChooseCard, ChooseColor, Effect, Memory, Note, Offer, Penalty, Prompt, Reverse, Skip
from uno_rules.testing import check_variant, opening, position

HANDS = ["red 1, red 2, red 3", "blue 1, blue 2", "green 1"]


def test_deck_effects_and_points_of_the_default_edition_are_each_swapped_alone():
    def deck():
        return [card for card in (yield) if card.color != "yellow"]

    usual = uno.make_rules()
    dip = Card(None, "wild_dip")
    facts = lambda rules: (len(rules.deck), rules.effects(dip), rules.points(dip))  # noqa: E731
    swaps = [
        plugin(uno_deck=deck),
        plugin(uno_card_effects=lambda card: [Skip()] if card == dip else None),
        plugin(uno_card_points=lambda card: 1 if card == dip else None),
    ]
    for index, swap in enumerate(swaps):
        changed = [a != b for a, b in zip(facts(usual), facts(uno.make_rules(house_rules=[swap])), strict=True)]
        assert changed == [index == n for n in range(3)]
    assert facts(uno.make_rules()) == facts(usual)


def test_the_latest_plain_answer_wins_and_wrappers_apply_from_earliest_to_latest():
    def doubled(card):
        return 2 * (yield)

    def plus_one(card):
        return 1 + (yield)

    rules = [plugin("a", uno_card_points=doubled), plugin("b", uno_card_points=lambda: 7)]
    rules += [plugin("c", uno_card_points=plus_one), plugin("d", uno_card_points=lambda: 10)]
    assert uno.make_rules(house_rules=rules).points(Card("red", "1")) == 21


def test_an_edition_inherits_settings_options_and_refusals():
    mine = plugin(uno_info=lambda: Info("mine", kind="variant", base="attack", hand_size=3))
    rules = uno.make_rules(mine, options={"burst": [1, 2]})
    assert (rules.variant, rules.hand_size, rules.target_score, rules.options["burst"]) == ("mine", 3, 500, (1, 2))
    with pytest.raises(uno.SetupError, match="stacking"):
        uno.make_rules(mine, house_rules=["stacking"])


def test_an_edition_builds_on_one_that_is_not_installed():
    small = plugin("small", uno_info=lambda: Info("small", kind="variant", base="classic", hand_size=3))
    short = plugin("short", uno_info=lambda: Info("short", kind="variant", base=small, target_score=50))
    state = uno.new_game(2, short)
    assert ([info.name for info in state.rules.plugins], state.rules.hand_size) == (["classic", "small", "short"], 3)
    assert uno.loads(uno.dumps(state), plugins=[short]) == state


def test_house_rules_refuse_a_later_edition_that_they_would_not_change():
    mine = plugin(
        uno_info=lambda: Info("mine", kind="variant"),
        uno_deck=lambda: [Card("red", kind) for kind in "abcdefghijklmnopqrstuvwxyz"],
        uno_card_points=lambda: 1,
        uno_card_effects=lambda: [],
        uno_draw_effects=lambda: [],
    )
    for rule in ("stacking", "seven_zero", "jump_in", "draw_to_match", "force_play", "no_bluffing", "auto_pass"):
        with pytest.raises(uno.SetupError, match=f"{rule} does not apply"):
            uno.make_rules(mine, house_rules=[rule])


def test_matching_and_who_wins():
    mine = plugin(
        uno_matches=lambda card, top: True if card.kind == "2" and top.kind == "1" else None,
        uno_winners=lambda state: [seat for seat in state.contenders() if seat % 2 == state.round_winner % 2],
    )
    state = play(
        position(["red 1, green 2", "blue 2", "blue 3", "blue 4"], "red 6", house_rules=[mine]), "0 r1", "1 b2"
    )
    assert (state.winners, told(state)[-1]) == ((1, 3), "Player 1 and Player 3 win the game!")


def test_a_plugins_card_turned_up():
    def deck():
        return [*(yield), Card("red", "zap"), Card(None, "wild_zap")]

    zap = plugin(
        uno_deck=deck,
        uno_card_effects=lambda card: [Penalty(3)] if "zap" in card.kind else None,
        uno_card_points=lambda card: 9 if "zap" in card.kind else None,
    )
    assert sizes(opening(2, "red zap", house_rules=[zap, "stacking"])) == (8, 5)
    assert sizes(play(opening(2, "wild_zap", house_rules=[zap]), "0 red")) == (5, 5)


def test_an_answer_without_a_penalty_ends_the_stack_and_one_of_zero_hands_it_on():
    for effects, after in ([], (2, "play")), ([Reverse(), Penalty(0)], (0, "stack")):
        mine = on_red_one(*effects)
        mine.uno_answers = uno.hookimpl(lambda card: str(card) == "red 1")
        state = position(
            ["red draw_one, red 2, red 3", "red 1, blue 2, blue 3", "green 1"], "red 6", house_rules=[mine]
        )
        assert waiting(play(state, "0 red +1", "1 r1")) == after


@attrs.frozen
class Hidden(Memory):
    private: ClassVar = True
    card: Card


@attrs.frozen
class Vault(ChooseCard):
    def answer(self, table, seat, choice):
        table.move([choice], seat, "aside", "vault")
        table.remember(Hidden(choice), seat)


def test_a_pile_of_ones_own_is_secret_and_outlasts_a_reshuffle():
    mine = on_red_one(Vault())
    mine.uno_kept_aside = uno.hookimpl(lambda state: [m.card for s in state.in_play if (m := state.recall(Hidden, s))])
    state = play(position(HANDS, "red 6", rest="discard", house_rules=[mine]), "0 r1", "0 red 3")
    assert ["red 3" in uno.dumps(uno.observe(state, seat)) for seat in (0, 1, None)] == [True, False, False]
    assert play(state, "1 draw").aside == (Card("red", "3"),)
    check_variant(house_rules=[mine], games=3)


@attrs.frozen
class RoundsWon(Memory):
    lasts: ClassVar = "game"
    count: int


@attrs.frozen
class Turns(Memory):
    count: int


class Counting:
    @uno.hookimpl
    def uno_round_ended(self, table):
        table.remember(RoundsWon(1), table.round_winner)

    @uno.hookimpl
    def uno_turn_started(self, table):
        table.remember(Turns((table.recall(Turns) or Turns(0)).count + 1))

    @uno.hookimpl
    def uno_player_joined(self, table, seat):
        table.score(seat, min(table.scores[:seat]))


def test_memory_lasts_a_round_or_a_game_and_survives_saves():
    counting = Counting()
    state = play(position(["red 2", "red 1, blue 2"], "red 6", to_act=1, scores=(7, 9), house_rules=[counting]), "1 r1")
    assert (state.recall(Turns), play(state, "join Late").scores) == (Turns(1), (7, 9, 7))
    state = play(state, "0 r2", "0 deal")
    assert (state.recall(RoundsWon, 0), state.recall(RoundsWon, 1), state.recall(Turns)) == (
        RoundsWon(1),
        None,
        Turns(1),
    )
    assert uno.loads(uno.dumps(state), plugins=[counting]) == state == pickle.loads(pickle.dumps(state))


@attrs.frozen
class Guess(Prompt):
    phase = "guess"
    answer_: str

    def asks(self, table):
        return table.next_player

    def choices(self, state, seat):
        return ["1", "2", "draw"]

    def answer(self, table, seat, choice):
        table.take(seat, int(choice != self.answer_))


@attrs.frozen
class HideANumber(Effect):
    def apply(self, table):
        table.then(Guess(str(table.roll(1, 2))))


def test_a_prompts_fields_are_hidden_even_from_the_seat_that_is_asked():
    mine = on_red_one(HideANumber())
    states = [play(position(HANDS, "red 6", house_rules=[mine], seed=seed), "0 r1") for seed in range(8)]
    assert len({sizes(play(state, "1 two")) for state in states}) == 2
    (view,) = {uno.observe(state, 1) for state in states}
    assert uno.parse_action(states[0], 1, "Draw") == uno.Choose(1, "draw")
    guess = sample_state(view, random.Random(1))
    assert (guess.phase, listed(guess)) == ("guess", ["choose 1", "choose 2", "choose draw"])
    assert playout(guess, random.Random(1)).round_winner is not None


@attrs.frozen
class Repaint(ChooseColor):
    def answer(self, table, seat, choice):
        table.color = choice


def test_a_prompt_at_the_start_of_each_turn():
    mine = plugin(uno_turn_started=lambda table: table.then(Repaint()))
    state = play(position(HANDS, "red 6", house_rules=[mine]), "0 r1")
    assert (waiting(state), waiting(play(state, "1 blue")), waiting(play(state, "1 leave"))) == (
        (1, "color"),
        (1, "play"),
        (2, "color"),
    )
    check_variant("classic", house_rules=[mine, "jump_in", "stacking"], games=3)


@attrs.frozen
class Dump(uno.Move):
    pass


@attrs.frozen
class DumpHand(Effect):
    seat: int

    def apply(self, table):
        table.move(table.hands[self.seat][:1], self.seat, "discard", "dump")


def test_a_move_of_ones_own_leaves_the_decision_unless_it_ends_the_round():
    mine = plugin(uno_extra_moves=lambda seat: [Offer(Dump(seat), [DumpHand(seat)])])
    state = position(HANDS, "red 6", house_rules=[mine])
    after = play(state, "1 dump")
    assert (hand(after, 1), after.decision, play(after, "2 dump").round_winner) == ("blue 2", state.decision, 2)
    check_variant(house_rules=[mine, "stacking"], games=6)


@pytest.mark.parametrize(("given", "value"), [({}, 0.5), ({"odds": 1}, 1.0)])
def test_typed_options(given, value):
    mine = plugin(uno_info=lambda: Info("mine", options=[Option("odds", 0.5, "How likely.", minimum=0, maximum=1)]))
    assert repr(uno.make_rules(house_rules=[mine], options=given).options["odds"]) == repr(value)


@attrs.frozen
class Shield(Memory):
    def sentence(self, say, seat):
        return say("{player} has a shield.", player=seat)


@pytest.mark.parametrize(
    ("variant", "house_rules", "first", "moves", "blocked", "after"),
    [
        ("classic", [], "red draw_two", ["0 red +2"], (1, 2), (1, (2, 3, 1))),
        ("classic", ["stacking"], "red draw_two", ["0 red +2", "1 blue +2", "2 accept"], (2, 4), (2, (2, 2, 1))),
        ("classic", [], "wild_draw_four", ["0 +4 blue", "1 challenge"], (0, 4), (1, (2, 3, 1))),
        ("attack", [], "wild_attack_attack", ["0 wild_attack_attack red", "0 choose 2"], (2, 2), (1, (2, 3, 1))),
    ],
)
def test_a_blocked_penalty_costs_no_card_and_no_turn(variant, house_rules, first, moves, blocked, after):
    asked = []
    mine = plugin(uno_blocks_penalty=lambda seat, count: not asked.append((seat, count)))
    answer = "blue draw_two" if house_rules else "blue 3"
    hands = [f"{first}, red 1, red 2", f"{answer}, blue 1, blue 2", "green 1"]
    state = play(position(hands, "red 6", variant=variant, house_rules=[*house_rules, mine]), *moves)
    assert (asked, (state.to_act, sizes(state)), uno.observe(state, None).penalty) == ([blocked], after, 0)


def test_a_position_takes_memory_and_a_narrator_tells_what_a_seat_may_see_of_it():
    secret = Hidden(Card("red", "9"))
    state = position(HANDS, "red 6", aside="red 9", memory=[Note(2, Shield()), Note(0, secret)])
    assert (state.aside, state.recall(Hidden, 0)) == ((secret.card,), secret)
    assert uno.Narrator(state.players).memory(uno.observe(state, 0)) == ("Player 2 has a shield.",)
    for wrong in ([Shield()], [Note(3, Shield())], [Note(0, "shield")], None):
        with pytest.raises(uno.SetupError, match="Note"):
            position(HANDS, "red 6", memory=wrong)


@attrs.frozen
class Stalls(Memory):
    cards: tuple[Card, ...]


@attrs.frozen
class Shop(Prompt):
    def choices(self, state, seat):
        return ["blind", *state.recall(Stalls).cards]

    def answer(self, table, seat, choice):
        if choice != "blind":
            table.cancel_pending()
            table.move([choice], "aside", seat, "market", public=True)
            rest = [*table.recall(Stalls).cards]
            rest.remove(choice)
            restock(table, rest)


def restock(table, rest=()):
    fresh = table.peek(3 - len(rest))
    table.move(fresh, "draw", "aside", "market", public=True)
    table.remember(Stalls((*rest, *fresh)))


def market(uno_kept_aside=lambda state: state.recall(Stalls).cards):
    def draw():
        return [Shop(), *(yield)]

    return plugin(uno_round_started=lambda table: restock(table), uno_draw_effects=draw, uno_kept_aside=uno_kept_aside)


def test_a_sampled_state_keeps_a_public_pile():
    state = play(opening(2, "red 5", house_rules=[market(), "auto_pass"]), "0 draw")
    for seed in range(5):
        guess = sample_state(uno.observe(state, 0), random.Random(seed))
        assert state.rules.sorted(guess.aside) == state.rules.sorted(state.aside)
        assert playout(guess, random.Random(seed)).round_winner is not None


def test_one_timeout_ends_a_draw_that_has_a_prompt():
    state = opening(2, "red 5", house_rules=[market()])
    after = play(state, "0 timeout")
    assert (waiting(after), sizes(after), after.decision) == ((1, "play"), (6, 5), state.decision + 1)


def test_the_check_reshuffles_and_so_finds_a_pile_that_is_not_kept():
    check_variant("classic", house_rules=[market(), "force_play"], games=2, steps=20)
    with pytest.raises(uno.PluginError, match="among the cards at 'aside'") as caught:
        check_variant("classic", house_rules=[market(lambda: [])], games=1, steps=20)
    assert caught.value.moves[20:30] == tuple(uno.Timeout(move.seat) for move in caught.value.moves[20:30])


def test_the_table_answers_what_a_state_does():
    mine = plugin(uno_move_made=lambda table: table.score(0, table.hand_points(1) * len(table.contenders())))
    assert play(position(HANDS, "red 6", house_rules=[mine]), "0 r1").scores == (9, 0, 0)
