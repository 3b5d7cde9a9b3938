# A whole Q table, as the cells that are not 0, in the task's numbering.
uint32 moves_tried
uint32[] states
uint16[] actions
float64[] values
