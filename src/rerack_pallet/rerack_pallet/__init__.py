"""Plans where boxes go on pallets. rerack_gym.pallet trains its learned planners."""
