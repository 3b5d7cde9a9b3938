"""The one gate for velocity commands, in a process of its own so that it outlives their source."""

from typing import Any

from geometry_msgs.msg import Twist
from sensor_msgs.msg import LaserScan

from rerack_ros import topics
from rerack_ros.gate import Gate
from rerack_ros.messages.body import scan_of
from rerack_ros.nodes import RerackNode, now_s, run

# A stop is repeated in case one is lost, but not for ever, which would fight a teleoperator.
STOP_REPEATS = 25


class WatchdogNode(RerackNode):
    """Stops the base when its commands or its scans grow stale."""

    def __init__(self, **options: Any) -> None:
        super().__init__("watchdog", **options)
        self._gate = Gate()
        self._output = self.create_publisher(Twist, topics.CMD_VEL, 1)
        self._moving = False
        self._stops_left = STOP_REPEATS  # the base may still hold an earlier run's command
        self.create_subscription(Twist, topics.WANTED_VELOCITY, self._on_command, topics.NEWEST)
        self.create_subscription(LaserScan, topics.SCAN, self._on_scan, topics.NEWEST)
        self.create_timer(1 / self.settings["rate_hz"], self._check)

    def halt(self) -> None:
        self._output.publish(Twist())

    def _on_scan(self, message: LaserScan) -> None:
        self._gate.take_scan(now_s(self), scan_of(message), self.settings["open_floor"])

    def _on_command(self, command: Twist) -> None:
        time_s, velocity = now_s(self), (command.linear.x, command.angular.z)
        self._gate.take_command(time_s, *velocity)
        if not self._objection(time_s):
            self._moving, self._stops_left = any(velocity), STOP_REPEATS
            self._output.publish(command)

    def _objection(self, time_s: float) -> str:
        settings = self.settings
        return self._gate.objection(
            time_s, settings["command_timeout_s"], settings["scan_timeout_s"]
        )

    def _check(self) -> None:
        objection = self._objection(now_s(self))
        if objection and self._stops_left:
            self._stops_left -= 1
            self._output.publish(Twist())
            if self._moving:
                self._moving = False
                self.get_logger().warning(f"stopped the base: {objection}")


def main() -> None:
    """The node's whole process."""
    run(WatchdogNode)


if __name__ == "__main__":
    main()
