"""The one list of the learned tasks. Each gives `rerack train` and `rerack eval` a sub-command."""

from collections.abc import Callable
from typing import NamedTuple

from rerack_core.commands import Commands
from rerack_gym.gesture import eval_command as eval_gesture
from rerack_gym.gesture import train_command as train_gesture
from rerack_gym.look import eval_command as eval_look
from rerack_gym.look import train_command as train_look
from rerack_gym.pallet import eval_command as eval_pallet
from rerack_gym.pallet import train_command as train_pallet
from rerack_gym.reach import eval_command as eval_reach
from rerack_gym.reach import train_command as train_reach


class TaskCommands(NamedTuple):
    """Each adds a sub-command with the task's name."""

    add_train: Callable[[Commands], None]
    add_eval: Callable[[Commands], None]


TASKS = {
    "gesture": TaskCommands(train_gesture.register, eval_gesture.register),
    "look": TaskCommands(train_look.register, eval_look.register),
    "pallet": TaskCommands(train_pallet.register, eval_pallet.register),
    "reach": TaskCommands(train_reach.register, eval_reach.register),
}
