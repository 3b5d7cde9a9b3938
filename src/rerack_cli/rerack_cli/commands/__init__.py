"""One module for each command.

Each has `register(commands)`, and imports its libraries only when it runs, so that --help is quick.
"""
