"""Puts the tree and the skills on a body and starts them."""
