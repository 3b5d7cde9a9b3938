"""What the learned tasks share: policy files, NumPy networks and training runs."""
