"""The skills' goals and outcomes. A goal's class has an action of the same name and fields."""

import re
from typing import Any

from rerack_core.records import record_of
from rerack_core.skill import Belief, Code, Goal, Outcome
from rerack_interfaces import action, msg
from rerack_ros.messages.records import message_of


def action_type(kind: type[Goal]) -> Any:
    return getattr(action, kind.__name__)


def action_name(kind: type[Goal]) -> str:
    return "/rerack/" + re.sub("(?<=.)(?=[A-Z])", "_", kind.__name__).lower()


def goal_message(goal: Goal) -> Any:
    return message_of(goal, action_type(type(goal)).Goal)


def result_message(kind: type[Goal], outcome: Outcome) -> Any:
    result = action_type(kind).Result()
    belief = [message_of(outcome.belief, msg.Belief)] if outcome.belief else []
    result.outcome = msg.Outcome(code=int(outcome.code), message=outcome.message, belief=belief)
    if outcome.answer is not None:
        result.answer = message_of(outcome.answer, type(result.answer))
    return result


def outcome_of(kind: type[Goal], result: Any) -> Outcome:
    code = Code(result.outcome.code)
    belief = next((record_of(belief, Belief) for belief in result.outcome.belief), None)
    has_answer = kind.answer_type and code is Code.OK
    answer = record_of(result.answer, kind.answer_type) if has_answer else None
    return Outcome(code, result.outcome.message, belief, answer)
