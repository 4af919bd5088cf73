"""Brute force, straight from the definitions. Itemsets are sorted tuples."""

import random
from collections import Counter
from itertools import combinations

import pandas as pd

D = [list(basket) for basket in ("abc", "abc", "ab", "ac", "bd", "d")]


def subsets(items, smallest=1, largest=None):
    top = len(items) if largest is None else min(largest, len(items))
    return (chosen for size in range(smallest, top + 1) for chosen in combinations(items, size))


def all_counts(baskets):
    """The count of every itemset that occurs, the empty one included."""
    return Counter(chosen for basket in baskets for chosen in subsets(sorted(set(basket)), 0))


def frequent(baskets, min_count=1, kind="all"):
    counts = all_counts(baskets)
    universe = sorted({item for basket in baskets for item in basket})

    def extensions(items):
        return [counts[tuple(sorted((*items, extra)))] for extra in universe if extra not in items]

    is_of_kind = {
        "all": lambda items, n: True,
        "closed": lambda items, n: all(other < n for other in extensions(items)),
        "maximal": lambda items, n: all(other < min_count for other in extensions(items)),
        "generator": lambda items, n: all(counts[part] > n for part in combinations(items, len(items) - 1)),
        "non_derivable": lambda items, n: not _derivable(items, counts),
    }[kind]
    return {items: n for items, n in counts.items() if items and n >= min_count and is_of_kind(items, n)}


def _derivable(items, counts):
    lower, upper = [0], []
    for base in subsets(items, 0, len(items) - 1):
        between = (part for part in subsets(items, len(base), len(items) - 1) if set(base) <= set(part))
        bound = sum((-1) ** (len(items) - len(part) + 1) * counts[part] for part in between)
        (upper if (len(items) - len(base)) % 2 else lower).append(bound)
    return max(lower) == min(upper)


def rules(baskets, itemsets, min_confidence=0.0):
    """(antecedent, consequent) -> (count, antecedent's count, consequent's count)."""
    counts = all_counts(baskets)
    found = {}
    for items in itemsets:
        for left in subsets(items, 1, len(items) - 1):
            right = tuple(item for item in items if item not in left)
            if counts[items] / counts[left] >= min_confidence:
                found[left, right] = (counts[items], counts[left], counts[right])
    return found


def random_baskets(seed, *, most_baskets=40, most_items=9):
    """Small baskets of varied density, with repeats, empty baskets, and items that go together."""
    rng = random.Random(seed)
    names = [f"i{number}" for number in rng.sample(range(100), rng.randint(2, most_items))]
    density = rng.uniform(0.3, 1.0)
    chances = {name: rng.choice([rng.random() * density, density]) for name in names}
    baskets = []
    for _ in range(rng.randint(1, most_baskets)):
        basket = [name for name in names if rng.random() < chances[name]]
        if names[0] in basket and seed % 2:
            basket.append(names[1])
        rng.shuffle(basket)
        baskets.append(basket + basket[:1] * (rng.random() < 0.2))
    return baskets


def long_frame(baskets):
    """A row per (tid, item). An empty basket is one row with no item."""
    rows = [(tid, item) for tid, basket in enumerate(baskets, 1) for item in basket or [None]]
    return pd.DataFrame(rows, columns=["tid", "item"])


def counts_of(itemsets):
    """An `Itemsets` result in the form that `frequent` gives."""
    frame = itemsets.df()
    found = {tuple(items): n for items, n in zip(frame["items"], frame["count"], strict=True)}
    assert len(found) == len(frame) == len(itemsets)
    return found


def rules_of(result):
    """A `Rules` result in the form that `rules` gives."""
    frame = result.df()
    sides = zip(map(tuple, frame["antecedent"]), map(tuple, frame["consequent"]), strict=True)
    counts = zip(frame["count"], frame["antecedent_count"], frame["consequent_count"], strict=True)
    found = dict(zip(sides, counts, strict=True))
    assert len(found) == len(frame) == len(result)
    return found
