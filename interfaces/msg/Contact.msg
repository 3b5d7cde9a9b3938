Entity collision1
Entity collision2
