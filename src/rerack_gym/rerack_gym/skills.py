"""Every skill that moves the TurtleBot: the mission's own, and the learned ones."""

from rerack_core.skill import Goal, Inspect, Touch
from rerack_gym.look.inspection import inspect_skill
from rerack_gym.reach import touch
from rerack_skills.host import SKILLS, Skill

ROBOT_SKILLS: dict[type[Goal], Skill] = {
    **SKILLS,
    Inspect: inspect_skill(),
    Touch: Skill(touch.touch, touch.DEADLINE_S),
}
