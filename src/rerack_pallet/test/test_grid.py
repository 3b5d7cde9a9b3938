import numpy as np
import pytest

from rerack_pallet.grid import features, moves
from rerack_pallet.grid.bins import ALL_MOVES


def terrain(seed):
    rng, heights = np.random.default_rng(seed), np.zeros((10, 10), int)
    for x, y, a, b, c in rng.integers((0, 0, 1, 1, 1), (9, 9, 6, 6, 11), (12, 5)):
        heights[x : x + a, y : y + b] = c
    heights[:2, :2] = 1
    return heights


def walled(heights):
    maps = moves.EMPTY[None].copy()
    maps[0, moves.CELLS] = heights.ravel()
    return maps


def describe(heights, supported=False):
    """By a move that rebuilds one cell as it is."""
    x, y = np.argwhere(heights)[0]
    move = np.array([[0, x, y, 0, 1, 1, heights[x, y]]], np.int32)
    rows = np.empty((1, features.OF_MAP), np.float32)
    features.describe(walled(heights), move, supported, rows)
    return rows[0]


def places(heights, a, b, c):
    windows = np.lib.stride_tricks.sliding_window_view(heights, (a, b))
    rests = windows.max(axis=(2, 3))
    return [(x, y, rests[x, y], a, b, c) for x, y in np.argwhere(rests + c <= 10)]


@pytest.mark.parametrize("seed", range(8))
def test_the_full_list_of_moves_is_every_place_once(seed):
    heights, (a, b, c) = terrain(seed), np.random.default_rng(seed).integers(1, 6, 3)
    listed = moves.shortlist(walled(heights), np.array([[a, b, c, 2]]), False, ALL_MOVES)
    expected = {*places(heights, a, b, c), *places(heights, b, a, c)}
    assert sorted(map(tuple, listed[:, 1:])) == sorted(expected)
    best = moves.shortlist(walled(heights), np.array([[a, b, c, 2]]), False, 3)
    assert best.tolist() == listed[:3].tolist()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("supported", [False, True])
def test_features_are_the_same_under_the_eight_symmetries(seed, supported):
    heights = terrain(seed)
    images = [np.rot90(image, turns) for image in (heights, heights.T) for turns in range(4)]
    assert len({describe(image, supported).tobytes() for image in images}) == 1


@pytest.mark.parametrize("seed", range(4))
def test_features_count_the_free_volume_and_each_shapes_places(seed):
    heights = terrain(seed)
    row = describe(heights)
    assert row[features.FREE : features.RIM].sum() == 1000 - heights.sum()
    counts = [
        len({*places(heights, a, b, c), *places(heights, b, a, c)})
        for a in range(1, 6)
        for b in range(1, a + 1)
        for c in range(1, 6)
    ]
    assert row[features.FITS : features.FLUSH] ** 2 == pytest.approx(counts, abs=1e-3)
