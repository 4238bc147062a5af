"""The engine's invariants, under whatever players and hosts do."""

import pickle
import random
from collections import Counter

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from support import EDITIONS, HOUSE_RULES, accepts, combinable

import uno_rules as uno
from uno_rules.testing._secrets import with_secrets_shuffled

PICK = st.integers(0, 1000)


def places(state):
    return {
        "draw": state.draw_pile,
        "discard": state.discard_pile,
        "aside": state.aside,
        **dict(enumerate(state.hands)),
    }


def either_side(cards):
    return Counter(frozenset((card.face, card.back)) for card in cards)


class Game(RuleBasedStateMachine):
    @initialize(variant=st.sampled_from(EDITIONS), players=st.integers(2, 5), seed=PICK, data=st.data())
    def deal(self, variant, players, seed, data):
        rules = combinable(variant, data.draw(st.permutations(HOUSE_RULES))[: seed % 9], players)
        self.start(variant, rules, players, seed)

    def start(self, variant, rules, players, seed):
        self.state = uno.new_game(players, variant, house_rules=rules, seed=seed, hand_size=2 + seed % 4)
        self.sizes = Counter(draw=len(self.state.rules.deck))
        self.follow_events()

    def follow_events(self):
        for event in uno.observe(self.state, None).events:
            if isinstance(event, uno.CardsMoved):
                self.sizes.update({event.source: -event.count, event.target: event.count})

    def take(self, action):
        saved = uno.dumps(self.state)
        after = uno.step(self.state, action)
        assert uno.dumps(self.state) == saved
        assert uno.step(uno.loads(saved), action) == after == uno.step(pickle.loads(pickle.dumps(self.state)), action)
        self.state = after
        self.follow_events()

    @rule(picks=st.lists(PICK, min_size=1, max_size=5))
    def move_in_turn(self, picks):
        for pick in picks:
            if moves := uno.legal_actions(self.state):
                self.take(moves[pick % len(moves)])

    @rule(seat=PICK, pick=PICK)
    def move_out_of_turn(self, seat, pick):
        if moves := uno.legal_actions(self.state, seat % len(self.state.players)):
            self.take(moves[pick % len(moves)])

    @rule(seat=PICK, kind=st.sampled_from([uno.Timeout, uno.Leave, uno.Join]))
    def host(self, seat, kind):
        seat %= len(self.state.players) + 1
        if kind is not uno.Leave or len(self.state.contenders()) > 2:
            try:
                self.take(kind(f"Player {seat}" if kind is uno.Join else seat))
            except uno.IllegalActionError as error:
                assert self.state.is_over or kind is not uno.Timeout or seat != self.state.to_act, error

    @rule(seat=PICK, pick=PICK)
    def unlisted_moves_are_refused(self, seat, pick):
        state, seat = self.state, seat % len(self.state.players)
        cards = [card.face for card in state.hands[seat]]
        moves = [kind(seat) for kind in (uno.Draw, uno.Pass, uno.Accept, uno.Challenge, uno.CallUno, uno.Deal)]
        moves += [uno.Play(seat, card, color) for card in cards for color in (None, *state.colors[:1])]
        moves += [uno.Catch(seat, pick % len(state.players)), *(uno.Choose(seat, c) for c in (0, "red", *cards[:1]))]
        for move in set(moves) - set(uno.legal_actions(state, seat)):
            with pytest.raises(uno.IllegalActionError):
                uno.step(state, move)

    @invariant()
    def every_card_is_in_one_place_and_events_account_for_it(self):
        where = places(self.state)
        assert either_side(card for cards in where.values() for card in cards) == either_side(self.state.rules.deck)
        assert all(self.sizes[place] == len(cards) for place, cards in where.items())

    @invariant()
    def someone_can_move(self):
        state = self.state
        assert bool(uno.legal_actions(state)) != state.is_over
        assert state.to_act in state.in_play or state.phase in ("round_over", "game_over")

    @invariant()
    def the_state_is_frozen_all_the_way_down(self):
        assert hash(self.state) == hash(attrs.evolve(self.state))
        with pytest.raises(AttributeError):
            self.state.hands = ()

    @invariant()
    def views_ignore_secrets(self):
        for seat in (None, *range(len(self.state.players))):
            view = uno.observe(self.state, seat)
            assert uno.observe(with_secrets_shuffled(self.state, view, random.Random(seat or 0)), seat) == view


TestGame = Game.TestCase
TestGame.settings = settings(max_examples=40, stateful_step_count=30)


@pytest.mark.parametrize("house_rule", HOUSE_RULES)
def test_the_invariants_hold_under_each_house_rule(house_rule):
    """Hypothesis may never draw a given rule, so each also gets a short walk of its own."""
    rng, game = random.Random(house_rule), Game()
    variant = next(name for name in rng.sample(EDITIONS, len(EDITIONS)) if accepts(name, [house_rule], 4))
    game.start(variant, [house_rule], 4, rng.randrange(1000))
    for _ in range(8):
        game.move_in_turn([rng.randrange(1000), 0, 0])
        game.move_out_of_turn(rng.randrange(4), rng.randrange(1000))
        game.host(rng.randrange(5), rng.choice([uno.Timeout, uno.Leave, uno.Join]))
        game.unlisted_moves_are_refused(rng.randrange(4), rng.randrange(1000))
        game.every_card_is_in_one_place_and_events_account_for_it()
        game.someone_can_move()
        game.views_ignore_secrets()
