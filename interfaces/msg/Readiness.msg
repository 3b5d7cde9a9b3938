# What a node still needs before it can work. It is ready when the list is empty.
string[] missing
