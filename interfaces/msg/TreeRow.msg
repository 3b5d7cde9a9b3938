# One behaviour of the mission tree.
uint16 depth
string name
string status  # INVALID, RUNNING, SUCCESS or FAILURE
string feedback
string kind  # sequence, selector, decorator, skill or check
