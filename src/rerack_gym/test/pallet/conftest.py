"""A checker of placements that shares no code with the planners."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial import ConvexHull


class Checker:
    """A place is (x, y, z, length, width, height), read as exact decimals."""

    @staticmethod
    def spans(place):
        numbers = [Fraction(repr(float(number))) for number in place]
        return [(numbers[k], numbers[k] + numbers[k + 3]) for k in range(3)]

    @staticmethod
    def shared(one, other):
        """The rectangle where two boxes overlap from above, or None."""
        sides = [(max(one[k][0], other[k][0]), min(one[k][1], other[k][1])) for k in (0, 1)]
        return sides if all(low < high for low, high in sides) else None

    def geometry(self, pallet, places):
        """Each box is inside, and rests on the highest earlier one below it, so overlaps none."""
        boxes, room = [self.spans(place) for place in places], self.spans((0, 0, 0, *pallet))
        for k, box in enumerate(boxes):
            assert all(box[axis][0] >= 0 and box[axis][1] <= room[axis][1] for axis in range(3))
            below = [other[2][1] for other in boxes[:k] if self.shared(box, other)]
            assert box[2][0] == max(below, default=0)

    def contacts(self, places):
        """For each box, the numbers of its supports with the corners of what they share."""
        boxes = [self.spans(place) for place in places]
        return [
            [
                (j, np.array(list(itertools.product(*self.shared(box, other))), float))
                for j, other in enumerate(boxes)
                if other[2][1] == box[2][0] and self.shared(box, other)
            ]
            for box in boxes
        ]

    def rule_b(self, places, weights, contacts=None):
        """The load on each box, or None if one falls."""
        contacts, places = contacts or self.contacts(places), np.array(places, float)
        totals = np.array(weights, float)
        moments = totals[:, None] * (places[:, :2] + places[:, 3:5] / 2)
        for k in reversed(np.flatnonzero(places[:, 2])):
            centre, points = moments[k] / totals[k], np.vstack([c for _, c in contacts[k]])
            vertices = points[ConvexHull(points).vertices]
            hull = ConvexHull(0.9 * vertices + 0.1 * vertices.mean(axis=0))
            if (hull.equations @ [*centre, 1]).max() > -1e-8:
                return None
            for j, share, point in self.shares(contacts[k], centre):
                totals[j] += share * totals[k]
                moments[j] += share * totals[k] * point
        return totals - weights

    @staticmethod
    def shares(contacts, centre):
        for j, corners in contacts:
            inside = min(*(centre - corners[0]), *(corners[-1] - centre)) > 1e-7
            if inside or len(contacts) == 1:
                return [(j, 1, centre)]
        middles = [corners.mean(axis=0) for _, corners in contacts]
        rows = [np.ones(len(middles))]
        for i, j in itertools.combinations(range(len(middles)), 2):
            arms = [abs((centre - middles[n]) @ (middles[i] - middles[j])) for n in (i, j)]
            rows.append(np.zeros(len(middles)))
            rows[-1][[i, j]] = arms[0] / sum(arms), -arms[1] / sum(arms)
        shares = np.linalg.lstsq(np.array(rows), np.eye(len(rows))[0], rcond=None)[0]
        return zip([j for j, _ in contacts], shares / shares.sum(), middles, strict=True)

    def is_balanced(self, places, weights):
        """Whether upward forces at the contacts' corners can hold every box."""
        contacts, places = self.contacts(places), np.array(places, float)
        centres, columns = places[:, :2] + places[:, 3:5] / 2, []
        for k, supports in enumerate(contacts):
            for j, corner in ((j, corner) for j, corners in supports for corner in corners):
                column = np.zeros((len(places), 3))
                column[k], column[j] = (1, *(corner - centres[k])), (-1, *(centres[j] - corner))
                columns.append(column[places[:, 2] > 0].ravel())
        needed = np.outer(np.array(weights)[places[:, 2] > 0] / max(weights), (1, 0, 0)).ravel()
        return (
            not columns
            or linprog([0] * len(columns), A_eq=np.array(columns).T, b_eq=needed).success
        )

    def packing(self, packing, rules):
        numbers = [packed.number for packed in packing.packed]
        assert sorted([*numbers, *packing.left_out]) == list(range(len(packing.boxes)))
        for pallet in packing.pallets:
            places = [packed.placement for packed in pallet]
            boxes = [packing.boxes[packed.number] for packed in pallet]
            self.geometry(packing.pallet, places)
            for box, place in zip(boxes, places, strict=True):
                assert sorted(place[3:]) == sorted(box.size)
                assert place.height == box.height or (
                    rules.orientations == 6 and not box.this_side_up
                )
            weights, contacts = [box.mass for box in boxes], self.contacts(places)
            for count in range(1, len(places) + 1) if rules.stability == "stable" else ():
                assert self.rule_b(places[:count], weights[:count], contacts) is not None
            if rules.stability == "firm" and places:
                assert self.is_balanced(places, weights)


@pytest.fixture(scope="session")
def check():
    return Checker()
