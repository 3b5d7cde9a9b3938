"""A module or package for each `rerack eval NAME`. Like a command, each has `register`."""
