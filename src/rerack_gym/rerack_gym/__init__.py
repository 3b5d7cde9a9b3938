"""Gymnasium environments for the learned tasks."""
