"""Plans the arm's motions with MoveIt. The arm's controller, not MoveIt, carries them out."""

PLAN_ACTION = "rerack/plan_arm"
GROUP = "arm"
