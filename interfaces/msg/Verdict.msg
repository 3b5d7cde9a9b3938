# The referee's word if the mission ended now, from true poses in the scenario's frame.
builtin_interfaces/Time stamp
bool success
string reason
uint32 collisions
DumbbellVerdict[] dumbbells
