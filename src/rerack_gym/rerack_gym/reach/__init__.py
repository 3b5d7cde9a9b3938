"""Reach: an arm learns from camera frames alone to touch a prop."""
