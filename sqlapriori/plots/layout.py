"""Places the boxes of a small graph so that none overlap. All lengths are in points."""

from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

_GAP = 18.0
_WIDENING = (1.45, 1.0)
"""Names are wider than they are tall."""
_ATTEMPTS = 6
_NUDGES = 25
_LINK_LENGTHS = (64, 74, 86, 100, 116)
_ASPECT = 1.6


def lay_out(graph: Any, sizes: Points) -> tuple[Points, Points]:
    """The centre of each box, and the size of the whole. Nodes are rows of `sizes`."""
    parts = [sorted(part) for part in nx.connected_components(graph)]
    centres, frames = np.zeros_like(sizes), []
    for part in parts:
        places = _untangled(graph.subgraph(part), part, sizes[part])
        low, high = (places - sizes[part] / 2).min(axis=0), (places + sizes[part] / 2).max(axis=0)
        centres[part] = places - (low + high) / 2
        frames.append(high - low + _GAP * 1.3)
    widest = max(frame[0] for frame in frames)
    packings = (_shelved(frames, limit) for limit in np.linspace(widest, widest * 2 + 700, 40))
    middles, whole = min(packings, key=lambda packing: max(packing[1][0] / _ASPECT, packing[1][1]))
    for part, middle in zip(parts, middles, strict=True):
        centres[part] += middle
    return centres, whole


def _untangled(graph: Any, nodes: list[int], sizes: Points) -> Points:
    """The tightest attempt among those with the fewest links that cross or pass behind a name."""
    if len(nodes) == 2:
        return np.array([[0, 0], [0, sizes[:, 1].mean() + _GAP * 1.7]])
    wanted = nx.floyd_warshall_numpy(graph, nodes)
    links = np.array([(nodes.index(start), nodes.index(end)) for start, end in graph.edges])
    random, attempts = np.random.default_rng(0), []
    for _ in range(_ATTEMPTS if len(nodes) <= 40 else 1):  # more would take long and help little
        relaxed = _relaxed(random.normal(size=sizes.shape), wanted) * _WIDENING
        for length in _LINK_LENGTHS:
            places = _cleared(relaxed * length, sizes, links)
            attempts.append((faults := _faults(places, sizes, links), length, places))
            if not faults:
                break
    return min(attempts, key=lambda attempt: attempt[:2])[2]


def _relaxed(places: Points, wanted: Points) -> Points:
    """Stress majorisation: distances on the page come close to those in the graph, the long way across."""
    weights = 1 / np.where(wanted > 0, wanted, np.inf) ** 2
    solver = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True, rcond=1e-10)
    for _ in range(120):
        apart = places[:, None] - places
        pull = weights * wanted / np.maximum(np.linalg.norm(apart, axis=2), 1e-9)
        places = solver @ (pull[:, :, None] * apart).sum(axis=1)
    turned: Points = places @ np.linalg.svd(places, full_matrices=False)[2].T
    return turned


def _separated(places: Points, sizes: Points) -> Points:
    """Pushes overlapping boxes apart, and spreads them all where it is too crowded for that."""
    needed = (sizes[:, None] + sizes) / 2 + _GAP
    others = ~np.eye(len(places), dtype=bool)
    tie_break = np.subtract.outer(np.arange(len(places)), np.arange(len(places)))[:, :, None] * 1e-6
    while True:
        for _ in range(25):
            apart = places[:, None] - places + tie_break
            overlap = needed - np.abs(apart)
            clashing = (overlap > 0).all(axis=2) & others
            if not clashing.any():
                return places
            shortest_way = (overlap == overlap.min(axis=2, keepdims=True)) & clashing[:, :, None]
            places = places + (np.sign(apart) * (overlap / 2 + 0.5) * shortest_way).sum(axis=1)
        places = places * 1.06


def _cleared(places: Points, sizes: Points, links: NDArray[np.int_]) -> Points:
    """Separates the boxes, and nudges each sideways off any link that passes behind it."""
    for _ in range(_NUDGES):
        places = _separated(places, sizes)
        hidden = np.argwhere(_behind(places, sizes, links))
        if not len(hidden):
            return places
        for link, box in hidden:
            start, end = places[links[link]]
            normal = (end - start)[::-1] * (1, -1) / np.linalg.norm(end - start)
            step = normal * np.copysign(3, normal @ (places[box] - start))
            places[box] += step
            places[links[link]] -= step / 2
    return _separated(places, sizes)


def _behind(places: Points, sizes: Points, links: NDArray[np.int_]) -> NDArray[np.bool_]:
    """Which links pass behind which boxes other than their own."""
    starts, ends = places[links[:, 0]], places[links[:, 1]]
    rising, falling = ((sizes / 2 + 4) * slope for slope in ((1, 1), (1, -1)))
    behind = _crossing(starts, ends, places - rising, places + rising)
    behind |= _crossing(starts, ends, places - falling, places + falling)
    behind[np.arange(len(links))[:, None], links] = False
    return behind


def _faults(places: Points, sizes: Points, links: NDArray[np.int_]) -> int:
    starts, ends = places[links[:, 0]], places[links[:, 1]]
    return int(_crossing(starts, ends, starts, ends).sum() + 8 * _behind(places, sizes, links).sum())


def _crossing(starts: Points, ends: Points, other_starts: Points, other_ends: Points) -> NDArray[np.bool_]:
    """Which of the first segments cross which of the others."""

    def parted(origins: Points, tips: Points, one: Points, other: Points) -> Any:
        normals = (tips - origins)[:, None, ::-1] * (1, -1)
        sides = [(normals * (points - origins[:, None])).sum(axis=2) for points in (one, other)]
        return sides[0] * sides[1] < -1e-3

    return np.asarray(
        parted(starts, ends, other_starts, other_ends) & parted(other_starts, other_ends, starts, ends).T
    )


def _shelved(frames: list[Points], limit: float) -> tuple[Points, Points]:
    """The middle of each frame and the size of the whole, in shelves of stacks no wider than `limit`."""
    shelves: list[list[list[int]]] = []

    def extent(stack: list[int]) -> tuple[float, float]:
        return max(frames[part][0] for part in stack), sum(frames[part][1] for part in stack)

    def width(shelf: list[list[int]]) -> float:
        return sum(extent(stack)[0] for stack in shelf)

    def put(part: int) -> None:
        for shelf in shelves:
            for stack in shelf[1:]:
                across, down = extent([*stack, part])
                if down <= extent(shelf[0])[1] and width(shelf) - extent(stack)[0] + across <= limit:
                    return stack.append(part)
            if width(shelf) + frames[part][0] <= limit:
                return shelf.append([part])
        return shelves.append([[part]])

    for part in sorted(range(len(frames)), key=lambda part: -frames[part][1]):
        put(part)

    middles, whole, top = np.zeros((len(frames), 2)), max(map(width, shelves)), 0.0
    for shelf in shelves:
        left, height = 0.0, extent(shelf[0])[1]
        for stack in shelf:
            across, down = extent(stack)
            across += (whole - width(shelf)) / len(shelf)
            heights = np.array([frames[part][1] for part in stack]) * height / down
            middles[stack] = np.column_stack(
                [[left + across / 2] * len(stack), top + heights.cumsum() - heights / 2]
            )
            left += across
        top += height
    return middles, np.array([whole, top])
