# A Q table with its task, as the cells that are not 0.
string[] colors
uint16[] labels
uint32[] states
uint16[] actions
float64[] values
uint32 moves_tried  # 0 for a policy that is being followed, and not learned
Move[] episode  # the one that has just ended, if it is known
float64 reward  # of that episode
