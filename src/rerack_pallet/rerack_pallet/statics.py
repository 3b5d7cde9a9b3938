"""Whether boxes stand, with each one's load passed down to those that carry it.

A stack is an array with a row for each box, in the order of placing, and the columns named below.
A contact is a row of the rectangle where a box rests on another, and then that one's number.
"""

import numpy as np

from rerack_core.compiling import compiled
from rerack_pallet.arrays import Flag, Floats

X0, Y0, X1, Y1, BOTTOM, TOP, WEIGHT, LIMIT, LOAD, MOMENT_X, MOMENT_Y = range(11)
COLUMNS = 11
SUPPORT = 4  # a contact's last column
NONE, STABLE, FIRM = range(3)

HULL_SCALE = 0.9
FIRM_MARGIN = 0.08  # of a box's shorter side: the rim of each contact, trusted with no load
TINY = 1e-9

Place = tuple[float, float, float, float, float, float]  # the lowest corner, and the extents


@compiled
def add_box(
    stack: Floats, last: int, place: Place, weight: float, limit: float, rule: int, keep: Flag
) -> bool:
    """Write a box in row `last`, and say whether it and the rows before it stand.

    If so, `keep` adds its load to theirs.
    """
    x, y, z, length, width, height = place
    row = (x, y, x + length, y + width, z, z + height, weight, limit, 0.0, 0.0, 0.0)
    for k in range(COLUMNS):
        stack[last, k] = row[k]
    added = np.zeros((last + 1, 3))
    contacts = np.empty((last, 5))
    if not _bears(stack, last, rule, added, contacts):
        return False
    for i in range(last - 1, -1, -1):
        changed = abs(added[i, 0]) + abs(added[i, 1]) + abs(added[i, 2]) > 0
        if changed and not _bears(stack, i, rule, added, contacts):
            return False
    if keep:
        for i in range(last):
            for k in range(3):
                stack[i, LOAD + k] += added[i, k]
    return True


@compiled
def _bears(stack: Floats, i: int, rule: int, added: Floats, room: Floats) -> bool:
    """Check box i under its added load, and add what that changes to its supports'."""
    box = stack[i]
    if box[LOAD] + added[i, 0] > box[LIMIT] * (1 + TINY) + TINY:
        return False
    if box[BOTTOM] == 0:
        return True
    contacts = room[: _find_contacts(stack, i, room)]
    # The rules may pass no load through a contact, but a fragile box must not be touched at all.
    for contact in contacts:
        if stack[int(contact[SUPPORT]), LIMIT] == 0:
            return False
    weight = box[WEIGHT] + box[LOAD]
    moment_x = box[WEIGHT] * (box[X0] + box[X1]) / 2 + box[MOMENT_X]
    moment_y = box[WEIGHT] * (box[Y0] + box[Y1]) / 2 + box[MOMENT_Y]
    total = weight + added[i, 0]
    x, y = (moment_x + added[i, 1]) / total, (moment_y + added[i, 2]) / total
    if rule != NONE and not _inside_hull(contacts, x, y):
        return False
    if i < len(added) - 1:
        _pass_down(box, contacts, rule, -weight, moment_x / weight, moment_y / weight, added)
    return _pass_down(box, contacts, rule, total, x, y, added)


@compiled
def _find_contacts(stack: Floats, i: int, contacts: Floats) -> int:
    count = 0
    for j in range(i):
        if stack[j, TOP] == stack[i, BOTTOM]:
            for k in range(2):
                contacts[count, X0 + k] = max(stack[i, X0 + k], stack[j, X0 + k])
                contacts[count, X1 + k] = min(stack[i, X1 + k], stack[j, X1 + k])
            contacts[count, SUPPORT] = j
            found = contacts[count]
            count += found[X0] < found[X1] and found[Y0] < found[Y1]
    return count


@compiled
def _rectangle(contacts: Floats, k: int) -> tuple[float, float, float, float]:
    return contacts[k, X0], contacts[k, Y0], contacts[k, X1], contacts[k, Y1]


@compiled
def _corner(contacts: Floats, k: int, margin: float) -> tuple[float, float]:
    """Corner k % 4 of contact k // 4, moved in by the margin, at most to the middle."""
    x0, y0, x1, y1 = _rectangle(contacts, k // 4)
    in_x, in_y = min(margin, (x1 - x0) / 2), min(margin, (y1 - y0) / 2)
    return (x1 - in_x if k & 1 else x0 + in_x), (y1 - in_y if k & 2 else y0 + in_y)


@compiled
def _inside_hull(contacts: Floats, x: float, y: float) -> bool:
    """Whether the point is strictly inside the contacts' hull, shrunk to its vertices' mean."""
    corners = 4 * len(contacts)
    hull = np.empty((corners + 1, 2))
    start = (np.inf, np.inf)
    for k in range(corners):
        corner = _corner(contacts, k, 0.0)
        start = corner if corner < start else start
    # Gift wrapping, anticlockwise.
    count, here, mean_x, mean_y = 0, start, 0.0, 0.0
    while count < corners and (count == 0 or here != start):
        hull[count, 0], hull[count, 1] = here
        count, mean_x, mean_y = count + 1, mean_x + here[0], mean_y + here[1]
        best_x, best_y, best = 0.0, 0.0, here
        for k in range(corners):
            corner = _corner(contacts, k, 0.0)
            dx, dy = corner[0] - here[0], corner[1] - here[1]
            turn = best_x * dy - best_y * dx
            if turn < 0 or (turn == 0 and abs(dx) + abs(dy) > abs(best_x) + abs(best_y)):
                best_x, best_y, best = dx, dy, corner
        here = best
    # Moving the point out from the mean is the same as shrinking the hull.
    x = mean_x / count + (x - mean_x / count) / HULL_SCALE
    y = mean_y / count + (y - mean_y / count) / HULL_SCALE
    for k in range(count):
        dx, dy = hull[(k + 1) % count, 0] - hull[k, 0], hull[(k + 1) % count, 1] - hull[k, 1]
        if dx * (y - hull[k, 1]) - dy * (x - hull[k, 0]) <= TINY * (dx * dx + dy * dy):
            return False
    return count > 0


@compiled
def _pass_down(
    box: Floats, contacts: Floats, rule: int, weight: float, x: float, y: float, added: Floats
) -> bool:
    """Share a weight that acts at (x, y) among the contacts. False if they cannot balance it."""
    if rule == FIRM:
        margin = FIRM_MARGIN * min(box[X1] - box[X0], box[Y1] - box[Y0])
        return _press_springs(contacts, margin, weight, x, y, added)
    for k in range(len(contacts)):
        x0, y0, x1, y1 = _rectangle(contacts, k)
        slack = TINY * (x1 - x0 + y1 - y0)
        if len(contacts) == 1 or (x0 + slack < x < x1 - slack and y0 + slack < y < y1 - slack):
            _add(added, contacts[k, SUPPORT], weight, x, y)
            return True
    shares = _lever_shares(contacts, x, y)
    for k in range(len(contacts)):
        middle_x, middle_y = _corner(contacts, 4 * k, np.inf)
        _add(added, contacts[k, SUPPORT], weight * shares[k], middle_x, middle_y)
    return True


@compiled
def _add(added: Floats, support: float, weight: float, x: float, y: float) -> None:
    added[int(support), 0] += weight
    added[int(support), 1] += weight * x
    added[int(support), 2] += weight * y


@compiled
def _lever_shares(contacts: Floats, x: float, y: float) -> Floats:
    """Shares that sum to 1 and, by least squares, obey the lever rule for each pair."""
    count = len(contacts)
    normal = np.ones((count, count + 1))  # the equation of the sum, to begin with
    for i in range(count):
        xi, yi = _corner(contacts, 4 * i, np.inf)
        for j in range(i):
            xj, yj = _corner(contacts, 4 * j, np.inf)
            arm_i = abs((x - xi) * (xj - xi) + (y - yi) * (yj - yi))
            arm_j = abs((x - xj) * (xj - xi) + (y - yj) * (yj - yi))
            arm_i, arm_j = arm_i / (arm_i + arm_j), arm_j / (arm_i + arm_j)
            normal[i, i] += arm_i * arm_i
            normal[j, j] += arm_j * arm_j
            normal[i, j] -= arm_i * arm_j
            normal[j, i] -= arm_i * arm_j
    _solve(normal)
    shares, total = normal[:, count], 0.0
    for i in range(count):
        total += shares[i]
    for i in range(count):
        shares[i] /= total
    return shares


@compiled
def _press_springs(
    contacts: Floats, margin: float, weight: float, x: float, y: float, added: Floats
) -> bool:
    """Rest a rigid base on springs at the contacts' corners, letting go of any that would pull.

    Unlike the lever shares, these forces balance both moments, so they prove an equilibrium.
    """
    springs = np.empty((4 * len(contacts), 4))  # 1, x and y from the weight, and stiffness
    for k in range(len(springs)):
        x0, y0, x1, y1 = _rectangle(contacts, k // 4)
        corner_x, corner_y = _corner(contacts, k, margin)
        springs[k, 0] = 1.0
        springs[k, 1], springs[k, 2] = (corner_x - x) / margin, (corner_y - y) / margin
        springs[k, 3] = (x1 - x0) * (y1 - y0) / margin**2
    forces, plane = np.zeros(len(springs)), np.empty((3, 4))
    for _ in range(len(springs)):
        for i in range(3):
            plane[i, 3] = i == 0
            for j in range(3):
                plane[i, j] = 0.0
                for spring in springs:
                    plane[i, j] += spring[3] * spring[i] * spring[j]
        if not _solve(plane):
            break
        weakest = 0
        for k, spring in enumerate(springs):
            forces[k] = spring[3] * (
                plane[0, 3] + plane[1, 3] * spring[1] + plane[2, 3] * spring[2]
            )
            weakest = k if forces[k] < forces[weakest] else weakest
        if forces[weakest] > -TINY:
            for k in range(len(springs)):
                corner_x, corner_y = _corner(contacts, k, margin)
                _add(added, contacts[k // 4, SUPPORT], weight * forces[k], corner_x, corner_y)
            return True
        springs[weakest, 3] = 0.0
    return False


@compiled
def _solve(system: Floats) -> bool:
    """Solve symmetric, positive equations in place, into the last column. False if singular."""
    count = len(system)
    for i in range(count):
        pivot = system[i, i]
        if pivot < 1e-7:
            return False
        for k in range(count + 1):
            system[i, k] /= pivot
        for j in range(count):
            factor = system[j, i] * (j != i)
            for k in range(count + 1):
                system[j, k] -= factor * system[i, k]
    return True
