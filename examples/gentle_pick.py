"""Replaces Pick with one that moves slowly and holds the load still before it trusts its grasp."""

import rerack

PACE = 0.4  # of the arm's top speed


@rerack.skill(rerack.Pick, deadline_s=40)
def gentle_pick(robot, goal):
    prop = robot.props[goal.color]
    handle = rerack.grasp_point(robot, robot.target_point(prop.label), prop)
    yield from rerack.stow(robot)  # opens the fingers, and draws them back at the handle's height
    yield from rerack.move_straight(robot, handle, PACE)
    yield from rerack.close_gripper(robot)
    if not robot.grips(prop):
        raise rerack.SkillError(rerack.Code.GRASP_MISSED, f"the fingers missed {prop.name}")
    robot.note_grasp(prop)
    yield from rerack.move_straight(robot, robot.gripper_point + (-0.04, 0, 0.04), PACE)
    yield from robot.wait(0.5)
    if not robot.held:
        raise rerack.SkillError(rerack.Code.GRASP_MISSED, f"{prop.name} slipped out")
    return f"gently holds {prop.name}"


def mission(parts):
    return parts.stock_tree()
