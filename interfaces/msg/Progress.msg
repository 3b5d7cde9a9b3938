# The mission tree after a tick.
builtin_interfaces/Time stamp
float64 robot_time_s  # since the first tick
TreeRow[] rows  # depth first
uint32 recoveries
string failure  # why the tree gave up, if it has
string phase  # unstarted, waiting, running, paused or over
Decision decision
