"""The course's files: students' Q tables, and the lists of states and actions."""
