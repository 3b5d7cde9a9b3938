"""What the launch files share: their arguments, the mission's processes and how all of it ends."""

import atexit
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction, Shutdown
from launch_ros.actions import Node

import rerack_config
from rerack_behaviors.mission import outline
from rerack_behaviors.user_tree import UserTree
from rerack_bringup.gazebo import ONE_THREAD
from rerack_bringup.graph import INTO_NAMESPACE, ONE_INTERRUPT, RosNode, mission_nodes, viewer_node
from rerack_bringup.installation import need_program
from rerack_bringup.isolation import keep_gazebo_private, stay_on_loopback
from rerack_bringup.learning import learn
from rerack_bringup.moveit import planner_node
from rerack_bringup.nav2 import Mapping, activator_node, nav2_nodes
from rerack_bringup.params_file import ParamsFile
from rerack_core.errors import InputError
from rerack_core.learning.settings import Settings
from rerack_core.policy import Policy, save_policy
from rerack_core.policy_files import load_policy
from rerack_core.scenario import Scenario, load_scenario
from rerack_viewer.address import Address

RVIZ_LAYOUT = rerack_config.ROOT / "rviz/mission.rviz"
VIEWER_NICENESS = 3  # on a busy computer, the robot's nodes come first
# A launch that is killed cannot stop its children, so the kernel tells them.
TIED_TO_PARENT = ("setpriv", "--pdeathsig", "INT")

Then = Callable[[], Sequence[Action]]


def argument(name: str, default: str, text: str, *choices: str) -> Action:
    """A launch argument, limited to any `choices`."""
    return DeclareLaunchArgument(
        name, default_value=default, description=text, choices=list(choices) or None
    )


def switch(name: str, default: str, text: str) -> Action:
    """A launch argument that is true or false."""
    return argument(name, default, text, "true", "false", "True", "False")


def description(
    build: Callable[["Launch"], list[Action]], *arguments: Action, autostart: str = "true"
) -> LaunchDescription:
    """An InputError from `build` ends the launch with its message, before anything starts."""
    return LaunchDescription(
        [
            argument("scenario", "", "A scenario file. The course's if left out."),
            argument("policy", "", "A policy or a Q table. Learned at the start if left out."),
            argument("tree", "", "FILE.py:FUNCTION, your own tree with the skills in its file."),
            argument("namespace", "", "Puts every node, topic, service and action under this."),
            argument("params_file", "", "Your own values for any node's parameters."),
            argument("navigator", "nav2", "What drives the base.", "nav2", "direct"),
            argument("planner", "moveit", "What plans the arm's motions.", "moveit", "direct"),
            argument("reader", "builtin", "For digits. Or easyocr, FILE.onnx or MODULE:FUNCTION."),
            switch("autostart", autostart, "Start without a call to /rerack/start."),
            switch("rviz", "false", "Open RViz."),
            switch("viewer", "false", "Serve the web viewer, and open it where there is a screen."),
            argument("viewer_host", Address().host, "Its address. Off loopback, it has a token."),
            argument("viewer_port", str(Address().port), "Its port, or 0 for any."),
            argument("record", "", "An .mcap file that the viewer's node records the mission in."),
            switch("overwrite", "false", "Let the recording replace a file."),
            argument("map", "", "A Nav2 map's YAML file, with its origin where the robot starts."),
            argument(
                "localizer",
                "amcl",
                "What places the robot on a map. An external one gives map to odom, and any /map.",
                "amcl",
                "external",
            ),
            switch("stock", "false", "Use ROBOTIS's Nav2 and MoveIt settings, as a baseline."),
            switch("network", "false", "Let other machines see and command the ROS graph."),
            *arguments,
            OpaqueFunction(function=lambda context: build(Launch(context))),
        ]
    )


class Launch:
    """Reads the arguments and makes the actions. Making one sets the environment."""

    def __init__(self, context: LaunchContext) -> None:
        self._arguments = context.launch_configurations
        self.folder = Path(tempfile.mkdtemp(prefix="rerack-"))
        atexit.register(shutil.rmtree, self.folder, ignore_errors=True)
        self.skills_lock = self.folder / "skills.lock"  # held for as long as their node runs
        self.namespace = "/" + self["namespace"].strip("/")
        if not re.fullmatch(r"/|(/[A-Za-z]\w*)+", self.namespace, re.ASCII):
            raise InputError(f"namespace:={self['namespace']} will not do. Give one like robot1.")
        params_file = self.path("params_file")
        self._params_file = ParamsFile(params_file, self.namespace) if params_file else None
        os.environ.update(ONE_THREAD)
        if self.flag("network"):
            os.environ.pop("ROS_LOCALHOST_ONLY", None)
            keep_gazebo_private()
        else:
            stay_on_loopback()

    def __getitem__(self, name: str) -> str:
        return self._arguments[name]

    def flag(self, name: str) -> bool:
        """The value of a switch."""
        return self[name].lower() == "true"

    def path(self, name: str) -> Path | None:
        """The file that an argument names, or None if it is empty."""
        # The shell leaves a ~ after := as it is.
        return Path(self[name]).expanduser().absolute() if self[name] else None

    def scenario(self) -> Scenario:
        """The one that is named, or the course's. Raises InputError."""
        return load_scenario(self.path("scenario") or rerack_config.COURSE_SCENARIO)

    def process(self, name: str, command: Sequence[str], *, vital: bool = True) -> Action:
        """One that is no ROS node. The end of a vital process ends the launch."""
        on_exit = _on_exit(name, vital, None)
        return ExecuteProcess(
            cmd=[*TIED_TO_PARENT, *ONE_INTERRUPT, *command],
            name=name,
            output="both",
            on_exit=on_exit,
        )

    def node(self, node: RosNode, *, vital: bool = True, then: Then | None = None) -> Action:
        """Its end ends the launch, unless it is not vital, or it succeeds and `then` gives more."""
        node = node if node.module else node.under(*ONE_INTERRUPT)  # ours take any number
        files = node.write_parameters(self.folder)
        if self._params_file:
            self._params_file.check_against(node)
            files.append(self._params_file.write(self.folder))
        # With no `name`, which would rename every node in the process, such as Nav2's costmaps.
        return Node(
            package=node.package,
            executable=node.executable,
            exec_name=node.name,
            namespace=self.namespace,
            parameters=files,
            remappings=list((INTO_NAMESPACE | node.remappings).items()),
            arguments=list(node.arguments),
            ros_arguments=list(node.ros_arguments) or None,
            prefix=shlex.join([*TIED_TO_PARENT, *node.wrapper]),
            output={"both": "log"} if node.name == "planner" else "both",  # MoveIt logs by the page
            on_exit=_on_exit(node.name, vital, then),
        )

    def last_node(self, node: RosNode) -> Action:
        """One whose success is the launch's."""
        return self.node(node, then=lambda: [Shutdown(reason=f"the {node.name} is done")])

    def mission(
        self,
        doctor: RosNode,
        *,
        sim_time: bool,
        skills: dict[str, Any] | None = None,
    ) -> list[Action]:
        """All that runs on any robot. What can move it starts once the doctor is content."""
        policy_file, stock, own = self.folder / "policy.json", self.flag("stock"), self["tree"]
        policy = self._policy(must_fit=sim_time or bool(self["scenario"]))
        save_policy(policy, policy_file)
        if own:
            outline(UserTree.of(own), policy)  # so that a mistake shows before anything starts
        tree_node, skills_node, watchdog = mission_nodes(
            policy_file,
            self["reader"],
            sim_time=sim_time,
            autostart=self.flag("autostart"),
            tree=own,
        )
        if skills and skills.get("lidar"):
            watchdog = watchdog.with_parameters(open_floor=True)
        ports = {port: self[port] for port in ("navigator", "planner")}
        movers = [
            skills_node.with_parameters(**ports, **skills or {}).under(
                "flock", "--no-fork", str(self.skills_lock)
            ),
            tree_node.with_parameters(watchable=True),
        ]
        mapping = Mapping(self.path("map"), self["localizer"] == "external")
        moving = [self.node(node) for node in movers]
        if self["navigator"] == "nav2":
            servers = nav2_nodes(self.folder, sim_time, mapping, stock, self.namespace)
            activator = self.node(activator_node(mapping, stock), then=list)
            moving += [*map(self.node, servers), activator]
        elif mapping.has_map:
            raise InputError("only Nav2 uses a map. Leave out map and localizer, or use Nav2.")
        helpers = [
            watchdog,
            *([planner_node(sim_time, stock)] if ports["planner"] == "moveit" else []),
        ]
        passed = self.folder / "doctor.passed"
        doctor = replace(doctor, arguments=(*doctor.arguments, "--passed", str(passed)))
        interrupted = Shutdown(reason="the doctor was interrupted")
        return [
            *map(self.node, helpers),
            *([self._rviz(sim_time)] if self.flag("rviz") else []),
            *([self._viewer()] if self.flag("viewer") or self["record"] else []),
            self.node(doctor, then=lambda: moving if passed.exists() else [interrupted]),
        ]

    def _policy(self, must_fit: bool) -> Policy:
        """On hardware, a policy that is given needs no scenario."""
        if path := self.path("policy"):
            return load_policy(path, self.scenario().task if must_fit else None)
        lesson = learn(self.scenario(), Settings())
        print(lesson.summary())
        return lesson.policy

    def _viewer(self) -> Action:
        """Not vital, so that its end never stops the robot."""
        recording, port = self.path("record"), self["viewer_port"]
        if not port.isdecimal():
            raise InputError(f"viewer_port:={port} is no port. Give a whole number.")
        if recording and recording.exists() and not self.flag("overwrite"):
            raise InputError(f"{recording}: exists already. Name another, or add overwrite:=true.")
        node = viewer_node(
            host=self["viewer_host"],
            port=int(port),
            browser=self.flag("viewer"),
            record=str(recording or ""),
            overwrite=self.flag("overwrite"),
        )
        return self.node(node.under("nice", "-n", str(VIEWER_NICENESS)), vital=False)

    def _rviz(self, sim_time: bool) -> Action:
        need_program("rviz2", "rviz2", "leave out rviz:=true")
        layout = "-d", str(RVIZ_LAYOUT)
        node = RosNode("rviz", "rviz2", "rviz2", {"use_sim_time": sim_time}, layout)
        return self.node(node, vital=False)


def _on_exit(name: str, vital: bool, then: Then | None) -> Callable[..., Sequence[Action]]:
    def on_exit(event: Any, context: LaunchContext) -> Sequence[Action]:
        if context.is_shutdown or not vital:
            return []
        if then and event.returncode == 0:
            return then()
        # Unlike a Shutdown action, an exception also makes the launch's own status 1.
        raise RuntimeError(f"the {name} process ended with status {event.returncode}")

    return on_exit
