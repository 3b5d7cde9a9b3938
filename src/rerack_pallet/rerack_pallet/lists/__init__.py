"""Box lists in, and placements out."""
