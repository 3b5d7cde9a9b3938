"""Rerack's public names. docs/python.md describes them.

Importing this needs no simulator, so a file of your own tree and skills runs on a real robot too.
"""

from rerack.calls import learn, pack, run, see
from rerack_behaviors.tree import TreeParts, find
from rerack_core.body import Command, Detection
from rerack_core.errors import InputError
from rerack_core.geometry import Pose
from rerack_core.learning.methods import make_learner
from rerack_core.learning.progress import load_progress, save_progress
from rerack_core.learning.settings import Settings
from rerack_core.mission import MissionReport
from rerack_core.policy import Policy, save_policy
from rerack_core.policy_files import load_policy
from rerack_core.props import Kind, Prop, State
from rerack_core.scenario import Scenario, load_scenario, save_scenario
from rerack_core.skill import (
    Belief,
    Code,
    FloorPoint,
    Goal,
    Inspect,
    Landmark,
    NavigateToBlock,
    Perceive,
    Pick,
    Place,
    Touch,
)
from rerack_core.task import Move
from rerack_pallet.rules import Box
from rerack_sim.rewards import RewardReferee
from rerack_skills.arm.motions import (
    close_gripper,
    grasp_point,
    joints_for,
    move_straight,
    open_gripper,
    stow,
)
from rerack_skills.arm.motions import move_to as move_arm
from rerack_skills.driving.manoeuvres import back_away, drive_to, turn
from rerack_skills.gesture.actuators import NAMES as HAND_ACTUATORS
from rerack_skills.robot import Robot
from rerack_skills.stepper import Done, SkillError, together, until
from rerack_skills.user_skills import skill, stock_skill
from rerack_skills.vision import annotate, make_detector
from rerack_skills.vision.pictures import load_picture

__all__ = [
    "HAND_ACTUATORS",
    "Belief",
    "Box",
    "Code",
    "Command",
    "Detection",
    "Done",
    "FloorPoint",
    "Goal",
    "InputError",
    "Inspect",
    "Kind",
    "Landmark",
    "MissionReport",
    "Move",
    "NavigateToBlock",
    "Perceive",
    "Pick",
    "Place",
    "Policy",
    "Pose",
    "Prop",
    "RewardReferee",
    "Robot",
    "Scenario",
    "Settings",
    "SkillError",
    "State",
    "Touch",
    "TreeParts",
    "annotate",
    "back_away",
    "close_gripper",
    "drive_to",
    "find",
    "grasp_point",
    "joints_for",
    "learn",
    "load_picture",
    "load_policy",
    "load_progress",
    "load_scenario",
    "make_detector",
    "make_learner",
    "move_arm",
    "move_straight",
    "open_gripper",
    "pack",
    "run",
    "save_policy",
    "save_progress",
    "save_scenario",
    "see",
    "skill",
    "stock_skill",
    "stow",
    "together",
    "turn",
    "until",
]
