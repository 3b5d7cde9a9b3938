string color
float64 x
float64 y
bool upright
