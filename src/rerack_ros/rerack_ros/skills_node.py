"""The skills' node: steps them on the robot's readings and serves their actions."""

from rerack_interfaces.msg import Readiness
from rerack_ros import topics
from rerack_ros.body import RosBody
from rerack_ros.nodes import RerackNode, create_wall_timer, now_s, run
from rerack_ros.skill_server import SkillServer
from rerack_skills.host import SkillHost
from rerack_skills.vision import make_detector


class SkillsNode(RerackNode):
    def __init__(self) -> None:
        super().__init__("skills")
        self._host = SkillHost()
        self._body = RosBody(self, make_detector(self.settings["reader"]))
        self._server = SkillServer(self, self._host, self.settings["client_timeout_s"])
        self._readiness = self.create_publisher(Readiness, topics.READINESS, topics.LATCHED)
        self._missing: list[str] | None = None
        self.create_timer(1 / self.settings["rate_hz"], self._step)
        create_wall_timer(self, 0.25, self._report_readiness)

    def halt(self) -> None:
        self._server.cancel_all("the node is ending")
        self._step()

    def is_halted(self) -> bool:
        return self._server.is_idle

    def _step(self) -> None:
        self._body.act(self._host.step(self._body.sense()))
        self._server.update()

    def _report_readiness(self) -> None:
        missing = self._body.missing() + ([] if now_s(self) else ["messages on /clock"])
        if missing != self._missing:
            self._missing = missing
            self._readiness.publish(Readiness(missing=missing))


def main() -> None:
    run(SkillsNode)


if __name__ == "__main__":
    main()
