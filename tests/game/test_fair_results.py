"""Ranks, timeouts, scores and last cards treat every seat alike."""

import json
import random
import re
from collections import Counter

import attrs
import pytest
from support import EVERY_EDITION, at, on_red_one, play, plugin, refusal, sizes, told, wander

import uno_rules as uno
from uno_rules import bots
from uno_rules.effects import Give, GiveCard, Take, TakeCards
from uno_rules.hosting import Room, Settings
from uno_rules.testing import position


def as_format_2(value):
    """The save as the release before would have written it."""
    text = json.dumps(json.loads(uno.dumps(value)) | {"format": 2})
    return re.sub(r'("clean_finish", "version": 1, "object": )null', r'\1"uno_rules.house_rules.clean_finish"', text)


def finished(state):
    rng, states = random.Random(1), [state]
    while not states[-1].is_over:
        view = uno.observe(states[-1], states[-1].to_act)
        states.append(uno.step(states[-1], bots.heuristic_bot(view, rng)))
    return states


@pytest.mark.parametrize(
    ("house_rules", "scores", "ranks"),
    [
        ([], [20, 70, 20, 5], (2, 1, 2, 4)),
        (["low_score"], [20, 70, 20, 5], (2, 4, 2, 1)),
        (["teams"], [9, 5, 1, 5], (1, 3, 1, 3)),
    ],
)
def test_equals_and_partners_share_a_rank(house_rules, scores, ranks):
    state = at("red 1", "red 2", "red 4", "red 5", scores=scores, house_rules=house_rules)
    assert state.ranks == uno.observe(state, None).ranks == ranks
    assert [ranks[seat] for seat in state.standings] == sorted(ranks)
    assert uno.step(state, uno.Leave(0)).ranks[0] == 4


def test_in_one_round_for_places_the_places_are_the_ranks():
    state = at("red 1", "red 2", "red 4", "blue 0, green 0", scores=[0, 0, 90, 99], house_rules=["play_on"], rounds=1)
    assert play(state, "0 red 1", "1 red 2", "2 red 4").ranks == (1, 2, 3, 4)


def picks_of_timeouts(rules, seed):
    """Wherever a seat is asked for a player: who is asked, the seats on offer, and the two results."""
    for state in wander(uno.new_game(rules.player_counts[2], rules, seed=seed), seed, 150):
        for seat in state.awaited:
            offered = [m.choice for m in uno.legal_actions(state, seat) if type(getattr(m, "choice", None)) is int]
            if offered:
                yield state, seat, offered


@pytest.mark.parametrize("variant", EVERY_EDITION)
def test_a_timeout_picks_the_next_player_at_every_prompt(variant):
    house_rules = {"flip": ["seven_zero"], "party": [], "no_mercy": [], "all_wild": []}.get(variant, ["swap_pack"])
    rules, tried = uno.make_rules(variant, house_rules=house_rules), 0
    for seed in range(4):
        for state, seat, offered in picks_of_timeouts(rules, seed):
            following = [other for other in state.seats_from(state.seat_after(seat)) if other in offered]
            chosen, timed_out = uno.step(state, uno.Choose(seat, following[0])), uno.step(state, uno.Timeout(seat))
            assert attrs.evolve(timed_out, events=chosen.events, decision=chosen.decision) == chosen
            tried += 1
    assert tried


def test_when_everyone_times_out_in_a_vote_everyone_pays_alike():
    state = position(["red point_taken, red 1", *["blue 1"] * 4, "blue 2"], "red 3", variant="party")
    state = play(state, "0 red point taken", *[f"{seat} timeout" for seat in range(6)])
    assert sizes(state) == (2,) * 6


def test_an_old_record_keeps_the_seat_that_its_timeout_picked():
    start = uno.scenario([3, "red 7, red 1", 4], "red 5", variant="no_mercy", dealer=0, seed=1)
    record = uno.Record.of(start, [uno.Play(1, uno.Card("red", "7")), uno.Timeout(1)])
    old = uno.loads(as_format_2(record), uno.Record)
    assert sizes([*record.replay()][-1]) == (3, 4, 1)
    assert sizes([*old.replay()][-1]) == (1, 3, 4)
    assert uno.loads(uno.dumps(old), uno.Record) == old


def test_nobody_joins_a_game_of_low_scores_with_no_points_but_old_records_replay():
    start = uno.scenario(["red 1", 3], "red 5", house_rules=["low_score"], seed=1)
    assert len(uno.step(start, uno.Join("Cy")).players) == 3
    assert refusal(play(start, "0 red 1"), "join Cy") == "forbidden"
    save = json.loads(as_format_2(uno.Record.of(start, [uno.Play(0, uno.Card("red", "1"))])))
    save["data"]["actions"].append({"type": "Join", "name": "Cy"})
    assert [*uno.loads(json.dumps(save), uno.Record).replay()][-1].players[-1] == "Cy"


@pytest.mark.parametrize("house_rules", [[], ["play_on"], ["teams"]])
def test_without_points_the_most_rounds_win(house_rules):
    states = finished(uno.new_game(4, "junior", house_rules=house_rules, rounds=3, seed=1))
    won = Counter(seat for s in states if s.round_winner is not None for seat in s.team_of(s.round_winner))
    end = states[-1]
    assert end.scores == tuple(won[seat] for seat in range(4))
    assert set(end.winners) == {seat for seat in won if won[seat] == max(won.values())}
    say = uno.Narrator(end.players, rules=end.rules)
    words = " ".join([*say.status(uno.observe(end, None)), *say.summary()[1:], say.explain(end.top)])
    words += " ".join(line for state in states for line in told(state))
    assert "point" not in words
    assert "round won" in words or "rounds won" in words


def test_an_old_game_without_points_goes_on_as_it_began_and_the_next_counts_rounds():
    room = Room(Settings("junior", rounds=3), seed=1).join(1, "Ann", now=0).start(now=0)
    old = uno.loads(as_format_2(room), Room)
    assert finished(old.state)[-1].scores == (0, 0)
    assert uno.loads(uno.dumps(old), Room) == old
    assert old.settings == room.settings


def test_an_edition_without_points_or_a_target_lasts_one_round():
    free = plugin(
        uno_card_points=lambda: 0,
        uno_deck=lambda: [uno.Card("red", "1")] * 30,
        uno_info=lambda: uno.Info("free", kind="variant"),
    )
    assert uno.make_rules(free).single_round
    assert uno.make_rules(free, target_score=3).rounds is None


def test_a_lobby_offers_no_setting_that_cannot_apply():
    menu = {entry.key: entry for entry in Settings("junior", rounds=3).menu()}
    assert [choice.value for choice in menu["rounds"].choices] == [1, 3, 5]
    assert "target_score" not in menu
    assert menu["low_score"].choices[1].settings is None
    for variant in EVERY_EDITION:
        for entry in Settings(variant).menu():
            for choice in entry.choices if entry.kind == "setting" else ():
                assert choice.settings is None or getattr(choice.settings.rules(), entry.key) == choice.value


@pytest.mark.parametrize(("effect", "verb"), [(GiveCard(), Give(1, "next")), (TakeCards(1), Take(1))])
@pytest.mark.parametrize("rest", ["", ", blue 1", ", blue 1, blue 2"])
def test_an_effect_and_its_verb_agree_on_what_is_left(effect, verb, rest):
    move = uno.Play(0, uno.Card("red", "1"))
    for does in (effect, verb):
        state = at(f"red 1{rest}", "green 5", house_rules=[on_red_one(does)])
        after = uno.step(state, move)
        if after.phase == "give":
            after = uno.step(after, uno.legal_actions(after)[0])
        assert state.cards_after(move) == len(after.hands[0])


def test_a_clean_finish_cannot_be_given_away_except_in_an_old_game():
    gift = plugin(uno_card_effects=lambda card: [GiveCard()] if card.kind == "skip" else None)
    state = at("red skip, blue 1", "green 5", house_rules=[gift, "clean_finish"])
    assert refusal(state, uno.Play(0, uno.Card("red", "skip"))) == "forbidden"
    assert play(uno.loads(as_format_2(state), plugins=[gift]), "0 red skip").phase == "give"


def test_a_bluffer_in_express_takes_four_cards_in_one_sentence():
    state = play(at("wild_draw_two, red 1", "blue 1", variant="express"), "0 wild draw two blue", "1 challenge")
    assert [line for line in told(state) if "draws" in line] == ["Ann draws 4 cards."]


@pytest.mark.parametrize("variant", EVERY_EDITION)
def test_the_help_gives_only_the_true_number_of_cards(variant):
    single, double = uno.make_rules(variant), uno.make_rules(variant, house_rules=["extra_decks"])
    text = " ".join(uno.Narrator([], rules=double).summary())
    assert f"{len(double.deck)} cards" in text
    assert str(len(single.deck)) not in text
