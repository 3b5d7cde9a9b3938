"""The second task: up to 20 solid targets among obstacles, scored by those identified."""
