"""Every skill that moves the TurtleBot: the mission's own, and the learned ones."""

from rerack_core.skill import Goal
from rerack_skills.host import SKILLS, Skill

ROBOT_SKILLS: dict[type[Goal], Skill] = {
    **SKILLS,
}
