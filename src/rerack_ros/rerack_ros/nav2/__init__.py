"""Travel by Nav2. Only `commander` and `navigator` need it installed."""

# As the launch files and config/nav2/ name them.
VELOCITY = "rerack/nav2/cmd_vel"
OBSTACLES = "rerack/obstacles"
