string label  # a colour or a digit
float64 confidence
int32[4] box  # x, y, width and height, in pixels from the top left corner
