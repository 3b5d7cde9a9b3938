"""The planner for the benchmarks' bin: 10 x 10 x 10 cells, and boxes with sides of 1 to 5."""
