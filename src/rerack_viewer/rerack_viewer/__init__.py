"""Shows a mission: as a web page, live or from a recording, in a terminal, and as video."""
