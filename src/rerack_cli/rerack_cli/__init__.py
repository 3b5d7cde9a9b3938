"""The rerack command and its benchmarks."""
