"""A phantom robot, whose every legal move succeeds at once, and the referee that pays for it."""

from pathlib import Path
from typing import Any

import rerack_config
from rerack_core.scenario import load_scenario
from rerack_interfaces import msg
from rerack_interfaces.srv import TryMove
from rerack_ros import learning, topics
from rerack_ros.messages.learning import move_messages, moves_of, task_message
from rerack_ros.nodes import RerackNode, run
from rerack_sim.rewards import RewardReferee


class PhantomNode(RerackNode):
    """Keeps no state, so a request that comes late or twice does no harm."""

    def __init__(self, **options: Any) -> None:
        super().__init__("phantom", **options)
        scenario = load_scenario(Path(self.settings["scenario"] or rerack_config.COURSE_SCENARIO))
        self._task = scenario.task
        self._referee = RewardReferee(scenario, self.settings["seed"])
        self.create_service(TryMove, learning.TRY_MOVE, self._on_trial)
        tasks = self.create_publisher(msg.Task, learning.TASK, topics.LATCHED)
        tasks.publish(task_message(scenario.task, scenario.reward))

    def _on_trial(self, request: TryMove.Request, response: TryMove.Response) -> TryMove.Response:
        response.trial = request.trial
        placed: dict[str, int] = {}
        for move in moves_of([*request.placed, request.move]):
            if move not in self._task.legal_moves(placed):
                response.refusal = f"{move} is not a legal move there, with {self._task}"
                return response
            placed = move.after(placed)
        response.placed = move_messages(placed.items())
        response.reward = self._referee.reward(placed, request.trial)
        return response


def main() -> None:
    """The node's whole process."""
    run(PhantomNode)


if __name__ == "__main__":
    main()
