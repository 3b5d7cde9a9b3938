"""The tree's progress and the referee's verdict."""

from builtin_interfaces.msg import Time

from rerack_core.mission import DumbbellVerdict, Progress, Verdict
from rerack_core.records import record_of
from rerack_interfaces import msg
from rerack_ros.messages.records import message_of


def progress_message(progress: Progress, stamp: Time) -> msg.Progress:
    """The message that carries it."""
    return msg.Progress(
        stamp=stamp,
        robot_time_s=float(progress.robot_time_s),
        rows=[msg.TreeRow(**vars(row)) for row in progress.rows],
        recoveries=progress.recoveries,
        failure=progress.failure,
        phase=progress.phase,
        decision=message_of(progress.decision, msg.Decision),
    )


def progress_of(message: msg.Progress) -> Progress:
    """Read it from its message."""
    return record_of(message, Progress)


def verdict_message(verdict: Verdict, stamp: Time) -> msg.Verdict:
    """The message that carries it."""
    return msg.Verdict(
        stamp=stamp,
        success=verdict.success,
        reason=verdict.reason,
        collisions=verdict.collisions,
        dumbbells=[
            msg.DumbbellVerdict(color=color, **vars(dumbbell))
            for color, dumbbell in verdict.dumbbells.items()
        ],
    )


def verdict_of(message: msg.Verdict) -> Verdict:
    """Read it from its message."""
    dumbbells = {d.color: DumbbellVerdict(d.x, d.y, d.upright, d.placed) for d in message.dumbbells}
    return Verdict(message.success, message.reason, message.collisions, dumbbells)
