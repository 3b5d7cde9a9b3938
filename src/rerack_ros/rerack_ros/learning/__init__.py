"""Learning over ROS 2: a phantom robot with its referee, and a learner."""

TASK = "rerack/learning/task"
TRY_MOVE = "rerack/learning/try_move"
Q_TABLE = "rerack/learning/q_table"
PLAN = "rerack/learning/plan"
