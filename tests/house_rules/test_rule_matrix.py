"""Every house rule on every edition that accepts it, and every pair of rules on one edition."""

from itertools import combinations

import pytest
from support import EDITIONS, HOUSE_RULES, accepts

import uno_rules as uno
from uno_rules.testing import check_variant

pytestmark = pytest.mark.slow

RULES = {info.name: info for info in uno.available() if info.name in HOUSE_RULES}
PAIRS = list(combinations(sorted(RULES), 2))


def editions_for(rules):
    """As the manual warns, random moves may never end a round of two editions with `stack_pack`."""
    too_heavy = ("pocket_pizza", "attack") if "stack_pack" in rules else ()
    return [edition for edition in EDITIONS if edition not in too_heavy and accepts(edition, rules)]


def declares_a_refusal(one, other):
    return other in dict(RULES[one].refuses) or one in dict(RULES[other].refuses)


@pytest.mark.parametrize("rule", sorted(RULES))
def test_a_rule_conforms_on_every_edition_that_accepts_it(rule):
    editions = editions_for([rule])
    assert editions
    for edition in editions:
        check_variant(edition, house_rules=[rule], games=1, steps=120, seed=rule)


@pytest.mark.parametrize("pair", [pair for pair in PAIRS if not declares_a_refusal(*pair)], ids="+".join)
def test_a_pair_conforms_on_an_edition_that_accepts_it(pair):
    editions = editions_for(pair)
    edition = editions[PAIRS.index(pair) % len(editions)]
    check_variant(edition, house_rules=pair, games=1, steps=120, seed="+".join(pair))


def test_the_pairs_that_no_edition_accepts_are_those_that_declare_it():
    refused = [pair for pair in PAIRS if not any(accepts(edition, pair) for edition in EDITIONS)]
    assert refused == [pair for pair in PAIRS if declares_a_refusal(*pair)]
