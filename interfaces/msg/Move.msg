# A dumbbell taken to a block.
string color
uint8 block  # its label
