from dataclasses import dataclass

import rerack


@dataclass(frozen=True)
class Bow(rerack.Goal):
    times: int


@rerack.skill(Bow, deadline_s=20)
def bow(robot, goal):
    yield from rerack.stow(robot)
    upright = robot.arm_joints
    for _ in range(goal.times):
        yield from rerack.move_arm(robot, upright + (0, 0, 0, 0.5))
        yield from rerack.move_arm(robot, upright)
    return f"bowed {goal.times} times"


def bowing(parts):
    tree = parts.stock_tree()
    rerack.find(tree, "Deliver").add_child(parts.skill("Take a bow", Bow(times=2)))
    return tree
