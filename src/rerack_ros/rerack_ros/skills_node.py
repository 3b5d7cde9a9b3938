"""The skills' node: steps them on the robot's readings and serves their actions."""

from pathlib import Path
from typing import TYPE_CHECKING

from rerack_core.errors import InputError
from rerack_core.hardware import LIDARS
from rerack_core.prop_sizes import load_props
from rerack_core.props import COURSE_PROPS
from rerack_core.skill import Call, Inspect
from rerack_core.user_code import load_function
from rerack_interfaces.msg import Readiness
from rerack_ros import topics
from rerack_ros.body import RosBody
from rerack_ros.display import Display
from rerack_ros.nodes import RerackNode, create_wall_timer, needing, now_s, run
from rerack_ros.origin import SharedOrigin
from rerack_ros.skill_server import SkillServer
from rerack_skills.arm.motions import plan_directly
from rerack_skills.driving.travel import travel_directly
from rerack_skills.host import PARK, SkillHost
from rerack_skills.look.inspection import inspect_skill
from rerack_skills.park import Park
from rerack_skills.user_skills import skills_with
from rerack_skills.vision import make_detector

if TYPE_CHECKING:
    from rerack_ros.moveit.client import MoveItPlanner
    from rerack_ros.nav2.navigator import Nav2Navigator


class SkillsNode(RerackNode):
    """Holds the robot's map, which therefore outlasts any one tree."""

    def __init__(self) -> None:
        super().__init__("skills")
        self._nav2, self._moveit = self._open_nav2(), self._open_moveit()
        look_policy = Path(self.settings["look_policy"]) if self.settings["look_policy"] else None
        props = load_props(Path(self.settings["props"])) if self.settings["props"] else COURSE_PROPS
        skills = skills_with(load_function(tree)[1] if (tree := self.settings["tree"]) else {})
        skills |= {Inspect: inspect_skill(look_policy)} if look_policy else {}
        self._host = SkillHost(
            props,
            self._nav2 or travel_directly,
            self._moveit or plan_directly,
            {**skills, Park: PARK},
            origin=None,  # a robot may have been driven about since its drivers started
        )
        self._origin = SharedOrigin(self, self._host)
        self._parking: Call | None = None
        colors = Path(self.settings["colors"]) if self.settings["colors"] else None
        detector = make_detector(self.settings["reader"], colors, props=props)
        if (lidar := self.settings["lidar"].upper()) not in ("", *LIDARS):
            raise InputError(f"there is no lidar {lidar!r:.40}. Use {', '.join(LIDARS)}.")
        self._body = RosBody(
            self, detector, self.settings["compressed"], LIDARS.get(lidar), self.settings["imu"]
        )
        self._server = SkillServer(self, self._host, self.settings["client_timeout_s"], skills)
        self._display = Display(self)
        self._readiness = self.create_publisher(Readiness, topics.READINESS, topics.LATCHED)
        self._missing: list[str] | None = None
        self.create_timer(1 / self.settings["rate_hz"], self._step)
        create_wall_timer(self, 0.25, self._report_readiness)

    def halt(self) -> None:
        self._server.cancel_all("the node is ending")
        if self.settings["park_at_exit"] and self._host.has_had_a_goal:
            self.get_logger().info("putting down any load and parking the arm; Ctrl-C stops that")
            self._parking, self.farewell_s = self._host.start(Park()), PARK.deadline_s + 1
        self._step()
        if self._nav2:
            self._nav2.commander.close()

    def cut_short(self) -> None:
        if self._parking:
            self._parking.cancel()
            self._step()

    def is_halted(self) -> bool:
        if self._parking:
            if not (outcome := self._parking.poll()):
                return False
            self._parking = None
            self.get_logger().info(outcome.message)
        return self._server.is_idle and (not self._nav2 or self._nav2.commander.is_closed)

    def _open_nav2(self) -> "Nav2Navigator | None":
        if not self._asks_for("navigator", "nav2"):
            return None
        with needing("ros-humble-nav2-simple-commander"):
            from rerack_ros.nav2.navigator import Nav2Navigator
        return Nav2Navigator(self)

    def _open_moveit(self) -> "MoveItPlanner | None":
        if not self._asks_for("planner", "moveit"):
            return None
        with needing("ros-humble-moveit-msgs"):
            from rerack_ros.moveit.client import MoveItPlanner
        return MoveItPlanner(self)

    def _asks_for(self, port: str, part: str) -> bool:
        if (choice := self.settings[port]) not in (part, "direct"):
            raise InputError(f"there is no {port} {choice!r}. Use {part} or direct.")
        return choice == part

    def _step(self) -> None:
        readings = self._body.sense()
        self._body.act(self._host.step(readings))
        self._server.update()
        if robot := self._host.robot:
            self._display.update(robot, readings)
            if self._nav2:
                self._nav2.update(robot)

    def _report_readiness(self) -> None:
        parts = (part for part in (self._body, self._origin, self._nav2, self._moveit) if part)
        missing = [lack for part in parts for lack in part.missing()]
        missing += [] if now_s(self) else ["messages on /clock"]
        if missing != self._missing:
            self._missing = missing
            self._readiness.publish(Readiness(missing=missing))
            if not missing:
                self.get_logger().info("the skills are ready")


def main() -> None:
    """The node's whole process."""
    run(SkillsNode)


if __name__ == "__main__":
    main()
