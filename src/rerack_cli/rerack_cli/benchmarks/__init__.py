"""A module or package for each `rerack bench NAME`. Like a command, each has `register`."""
