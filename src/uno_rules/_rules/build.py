"""From plugins and settled values to `Rules`: asking the set-up hooks, and keeping the answers."""

import copyreg
import difflib
import functools
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .._effects.base import Effect
from .._effects.penalties import Penalty
from .._effects.ready_made import DrawCard, GiveCard, Reverse, Skip, TakeCards
from .._model.cards import Card, is_well_formed, turned
from .._model.errors import SetupError, show
from .._model.info import Options, OptionValues
from .._model.limits import MAX_DECK, MAX_SCORE
from .._plugins.calling import Hooks
from .._plugins.declarations import number_of, symbols_of, usual_name
from .._plugins.discovery import editions
from .._plugins.inspection import CheckedPlugin
from .borrowing import Library
from .lookups import Lazy, Lookups, ReadyMade
from .rules import Rules
from .spelling import Spellings


class Recipe(NamedTuple):
    """All that a rule set is built from. Equal recipes share one `Rules`."""

    plugins: tuple[CheckedPlugin, ...]
    options: tuple[tuple[str, Any], ...]
    hand_size: int
    target_score: int
    rounds: int | None
    reverse_skips: bool
    #: The faults of earlier releases that this game keeps. See `_saves/old_ways.py`.
    old_ways: frozenset[str] = frozenset()


@functools.lru_cache(maxsize=128)
def build(recipe: Recipe) -> Rules:
    infos = [plugin.info for plugin in recipe.plugins]
    options = OptionValues(dict(recipe.options))
    library = Library(edition_alone)
    hooks = Hooks(recipe.plugins, options, library)
    players = next((info.players for info in reversed(infos) if info.players), (2, 10))
    rules: Rules = Rules(
        variant=[info.name for info in infos if info.kind == "variant"][-1],
        house_rules=tuple(info.name for info in infos if info.kind != "variant"),
        players=hooks.seats(players=players, options=options),
        hand_size=recipe.hand_size,
        target_score=recipe.target_score,
        rounds=recipe.rounds,
        reverse_skips=recipe.reverse_skips,
        plugins=recipe.plugins,
        lookups=_lookups(hooks, options, recipe, library, lambda: rules),
        hooks=hooks,
    )
    _show_faults_early(rules)
    _check_cards_fit(rules)
    hooks.check_rules(rules=rules)
    if rules.plays_on and hooks.teams.authors:
        names = f"{hooks.teams.authors[0]} can't be combined with {hooks.plays_on.authors[0]}"
        raise SetupError(f"{names}: a team's round ends when one of them goes out.")
    return rules


def edition_alone(edition: CheckedPlugin) -> Rules:
    """Return an edition's rule set with no house rules, for looking at its cards."""
    plugins = tuple(editions(edition))
    options = tuple((o.name, o.default) for plugin in plugins for o in plugin.info.options)
    return build(Recipe(plugins, options, 1, 1, None, False))


def recipe_of(rules: Rules) -> Recipe:
    return Recipe(
        plugins=rules._plugins,
        options=tuple(rules.options.items()),
        hand_size=rules.hand_size,
        target_score=rules.target_score,
        rounds=rules.rounds,
        reverse_skips=rules.reverse_skips,
        old_ways=rules._lookups.old_ways,
    )


# Another process builds the rules again from their recipe.
copyreg.pickle(Rules, lambda rules: (build, (recipe_of(rules),)))


def _lookups(
    hooks: Hooks, options: Options, recipe: Recipe, library: Library, finished: Callable[[], Rules]
) -> Lookups:
    """``finished`` gives the rule set itself, which the hooks behind lazy lookups are passed."""
    deck = _deck(hooks, options)
    decks = (deck,) if deck[0].back is None else (deck, tuple(map(turned, deck)))
    side_colors = tuple(tuple(dict.fromkeys(c.color for c in side if c.color)) for side in decks)
    faces = _ordered([card.face for side in decks for card in side])
    cards = {card for side in decks for card in side}
    rank = {face: number for number, face in enumerate(faces)}
    hooks.printed.deck, hooks.printed.are_blank = deck, "blank_cards" in recipe.old_ways
    declared = {face.kind: hooks.printed.declared(face.kind) for face in faces}
    symbols = {face: symbols_of(declared[face.kind]) for face in faces}
    numbers = {face: number_of(declared[face.kind]) for face in faces}
    effects, first_effects, last_effects, turn_up = {}, {}, {}, {}
    for face in faces:
        usual = hooks.card_effects(card=face, options=options, symbols=symbols[face])
        effects[face], number = usual, numbers[face]
        first_effects[face] = hooks.first_card(card=face, effects=usual, options=options)
        last_effects[face] = hooks.last_card(card=face, effects=usual, options=options)
        turn_up[face] = hooks.turn_up(card=face, effects=usual, options=options, number=number)
    # By now it is known which kinds have their printed meanings.
    declared |= {kind: hooks.printed.declared(kind) for kind in hooks.printed.taken}
    names = {kind: (spec.name or usual_name(kind)).strip() for kind, spec in declared.items()}
    wilds = [face for face in faces if face.color is None and any(side_colors)]
    naming = frozenset(face for face in wilds if hooks.names_color(card=face, options=options))

    draw_effects = hooks.draw_effects(options=options)
    every_list = [draw_effects, *effects.values(), *first_effects.values(), *last_effects.values()]

    card_answers = {}
    for face in faces:
        if answer := hooks.card_answer(card=face, options=options):
            card_answers[face] = answer
            every_list += [answer.effects, answer.last_effects()]

    explained = {face.kind for face in faces if effects[face] or face in card_answers}
    for kind in sorted(hooks.printed.unexplained - explained):
        raise _unexplained(kind, [*library.printed_names(), *explained])

    def matching(key: tuple[Card, str | None]) -> frozenset[Card]:
        top, color = key
        found = []
        for face in faces:
            shares = not set(symbols[face]).isdisjoint(symbols[top])
            if hooks.matches(
                card=face, top=top, color=color, options=options, shares_symbol=shares
            ):
                found.append(face)
        return frozenset(found)

    def answers(key: tuple[Card, str | None, Penalty | None]) -> frozenset[Card]:
        top, color, penalty = key
        found = {face for face, answer in card_answers.items() if answer.fits(face, *key)}
        if penalty is not None:
            rules = finished()
            if "printed_stacking" in recipe.old_ways:
                penalty = rules.penalty(top) or Penalty(0)
            for face in faces:
                if hooks.answers(card=face, top=top, rules=rules, color=color, penalty=penalty):
                    found.add(face)
        return frozenset(found)

    # A game notes what a card was played on only if the card could be answered or challenged.
    # These effects never are.
    unasked: tuple[type, ...] = (Skip, Reverse, Penalty)
    if hooks.answers.authors or card_answers:
        unasked = () if card_answers else (Skip, Reverse)
    asked = [face for face in faces if any(type(e) not in unasked for e in effects[face])]
    points = {face: _points(hooks, face, options) for face in faces}
    is_priced = any(points.values()) or bool(hooks.hand_points.authors)
    return Lookups(
        options=options,
        decks=decks,
        two_sided=len(decks) == 2,
        turned={card: turned(card) for side in decks for card in side},
        rank=rank,
        rank_of=rank.__getitem__,
        side_colors=side_colors,
        declared=declared,
        library=library,
        names=names,
        spellings=functools.cache(lambda: Spellings(faces, names)),
        symbols=symbols,
        numbers=numbers,
        points=points,
        has_points=is_priced or "uncounted_rounds" in recipe.old_ways,
        effects=effects,
        first_effects=first_effects,
        last_effects=last_effects,
        draw_effects=draw_effects,
        draws_plainly=draw_effects == (DrawCard(),)
        and not (hooks.card_received or hooks.move_made),
        listed_effects=frozenset(effect for listed in every_list for effect in listed),
        turn_up=turn_up,
        naming=naming,
        shedding=frozenset(face for face in faces if _may_shed(face, effects[face])),
        needs_evidence=frozenset([*asked, *card_answers]),
        edits_moves=bool(hooks.extra_moves or hooks.forbids or hooks.says_uno),
        old_ways=recipe.old_ways,
        penalty_skips=hooks.penalty_skips(options=options),
        plays_on=hooks.plays_on(options=options),
        opens_hands=hooks.sees_hand is not None,
        has_teams=bool(hooks.teams.authors),
        teams=Lazy(lambda count: hooks.teams(count=count, options=options)),
        card_answers=card_answers,
        allows_challenges=hooks.allows_challenges(options=options),
        catch_penalty=hooks.catch_penalty(options=options),
        matching=Lazy(matching),
        answers=Lazy(answers),
        ready=Lazy(lambda seat: ReadyMade(seat, cards, faces, naming, side_colors)),
    )


def _unexplained(kind: str, known: Sequence[str]) -> SetupError:
    near = "".join(f" Did you mean {name!r}?" for name in difflib.get_close_matches(kind, known, 1))
    return SetupError(
        f"Nothing says what a card of the kind {kind!r} does.{near} Give it effects in a CardSpec. "
        f"CardSpec({kind!r}, effects=[]) declares a card that does nothing."
    )


def _check_cards_fit(rules: Rules) -> None:
    for kind, spec in rules._lookups.declared.items():
        if why := spec.why_unfit and spec.why_unfit(rules):
            raise SetupError(f"The card {kind!r} can't be used in these rules: {why}.")


def _show_faults_early(rules: Rules) -> None:
    """Fill the lazy lookups that a plugin has a say in, so that its faults show before the deal."""
    lookups, hooks = rules._lookups, rules._hooks
    for face in rules.faces:
        for color in [face.color] if face.color else rules.colors or [None]:
            if hooks.matches.authors:
                lookups.matching[face, color]
            if hooks.answers.authors and (penalty := rules.penalty(face)):
                lookups.answers[face, color, penalty]


def _deck(hooks: Hooks, options: Options) -> tuple[Card, ...]:
    deck = hooks.deck(options=options)
    if not 3 <= len(deck) <= MAX_DECK:
        cure = f"Return from 3 to {MAX_DECK} from {hooks.deck.name}, or name a base edition."
        raise hooks.deck.fault(f"makes a deck with {len(deck)} cards. {cure}")
    for card in deck:
        if not (isinstance(card, Card) and is_well_formed(card)):
            cure = "Use a Card whose colour and kind are lower-case words without / or ,."
            raise hooks.deck.fault(f"makes a deck with {show(card)}. {cure}")
    if len({card.back is None for card in deck}) > 1:
        cure = "Give every card a back, or none."
        raise hooks.deck.fault(f"makes a deck with both one-sided and two-sided cards. {cure}")
    return deck


def _ordered(cards: Sequence[Card]) -> list[Card]:
    """Distinct faces by colour, with wilds last. In a colour the numbers come first."""
    colors = [*dict.fromkeys(card.color for card in cards if card.color), None]

    def place(face: Card) -> tuple[int, int]:
        is_number = re.fullmatch("[0-9]+", face.kind)
        return colors.index(face.color), int(face.kind) if is_number else MAX_SCORE

    return sorted(dict.fromkeys(cards), key=place)


def _points(hooks: Hooks, face: Card, options: Options) -> int:
    points = hooks.card_points(card=face, options=options)
    if points is None:
        cure = f"Give it points in its CardSpec, or in {hooks.card_points.name}."
        raise hooks.deck.fault(f"has the card {face} without points. {cure}")
    return points


def _may_shed(face: Card, effects: Sequence[Effect]) -> bool:
    """Whether playing this card may change the size of the rest of the hand."""
    constant = [effect for effect in effects if type(effect) in (TakeCards, GiveCard)]
    others = [type(effect) for effect in effects if effect not in constant]
    if sum(effect.sheds(face, ()) for effect in constant) != 0:
        return True
    return any(c.sheds is not Effect.sheds or c.sheds_with is not Effect.sheds_with for c in others)
