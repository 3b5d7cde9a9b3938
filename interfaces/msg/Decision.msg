# The policy's latest choice.
uint32 state  # in the task's numbering
Move move  # with an empty colour before the first choice
