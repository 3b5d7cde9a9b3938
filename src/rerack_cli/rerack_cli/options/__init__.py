"""Options that several commands share. Like the commands, these import nothing heavy."""
