# What has been learned.
uint32 moves_tried
Move[] moves
