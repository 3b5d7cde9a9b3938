"""The real robot's traits, laid over an ideal simulator. None of this knows which one."""
