"""The skills' goals and outcomes. A stock goal has an action of the same name and fields."""

import re
from collections.abc import Sequence
from typing import Any

from rerack_core.plain_json import from_json, to_json
from rerack_core.records import record_of
from rerack_core.skill import Belief, Code, Goal, Outcome
from rerack_interfaces import action, msg
from rerack_ros.messages.records import message_of


def action_type(kind: type[Goal]) -> Any:
    """The action that carries goals of this kind."""
    return getattr(action, kind.__name__) if kind.is_stock() else action.RunSkill


def action_name(kind: type[Goal]) -> str:
    """Such as rerack/navigate_to_block."""
    return "rerack/" + re.sub("(?<=.)(?=[A-Z])", "_", action_type(kind).__name__).lower()


def goal_message(goal: Goal) -> Any:
    """What a client sends."""
    if goal.is_stock():
        return message_of(goal, action_type(type(goal)).Goal)
    return action.RunSkill.Goal(skill=type(goal).__name__, arguments=to_json(goal))


def goal_of(request: Any, kinds: Sequence[type[Goal]]) -> Goal:
    """`kinds` are those that its action carries. Raises ValueError."""
    if kinds[0].is_stock():
        return record_of(request, kinds[0])
    by_name = {kind.__name__: kind for kind in kinds}
    if request.skill not in by_name:
        raise ValueError(f"this robot has no {request.skill:.40} skill. Use {', '.join(by_name)}")
    return from_json(request.arguments or "{}", by_name[request.skill])


def result_message(kind: type[Goal], outcome: Outcome) -> Any:
    """What a server sends at a goal's end."""
    result = action_type(kind).Result()
    belief = [message_of(outcome.belief, msg.Belief)] if outcome.belief else []
    result.outcome = msg.Outcome(code=int(outcome.code), message=outcome.message, belief=belief)
    if outcome.answer is not None:
        result.answer = (
            message_of(outcome.answer, type(result.answer))
            if kind.is_stock()
            else to_json(outcome.answer)
        )
    return result


def outcome_of(kind: type[Goal], result: Any) -> Outcome:
    """The reverse of `result_message`."""
    code = Code(result.outcome.code)
    belief = next((record_of(belief, Belief) for belief in result.outcome.belief), None)
    answer = None
    if code is Code.OK and not kind.is_stock():
        answer = from_json(result.answer, kind.answer_type) if result.answer else None
    elif code is Code.OK and kind.answer_type:
        answer = record_of(result.answer, kind.answer_type)
    return Outcome(code, result.outcome.message, belief, answer)
