"""A module or package for each `rerack train NAME`. Like a command, each has `register`."""
