string color
float64 x
float64 y
bool upright
bool placed  # released, at rest and upright at its goal
