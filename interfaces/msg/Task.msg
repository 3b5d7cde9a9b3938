# All that a learner may know. The goal is not in it.
string[] colors
uint16[] labels
bool graded  # the reward is a share for each dumbbell at its goal, not all or nothing
float64 noise  # standard deviation of the reward
