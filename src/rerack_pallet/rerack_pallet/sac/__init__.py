"""Soft actor-critic over a box's legal places, on a pallet of any size."""
