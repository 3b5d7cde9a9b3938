"""The planner for boxes and pallets of any size."""
