"""Each module has FEATURES, by name."""
