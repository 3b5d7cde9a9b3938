# One entry for each target, in the goal's order.
string[] labels  # empty where it stays unknown
float64[] confidences  # the probability of the likeliest label, named or not
