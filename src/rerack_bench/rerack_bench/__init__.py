"""Benchmarks, a folder for each `rerack bench NAME`, and sweeps over seeds and machines."""
