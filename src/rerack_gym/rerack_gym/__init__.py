"""Gymnasium environments for the learned tasks. Importing the package registers them."""

import gymnasium

gymnasium.register("rerack/Sort-v0", "rerack_gym.sort:SortEnv", max_episode_steps=100)
for _version in (0, 1):
    gymnasium.register(
        f"rerack/Look-v{_version}",
        "rerack_gym.look.envs:LookEnv",
        vector_entry_point="rerack_gym.look.envs:LookVectorEnv",
        kwargs={"version": _version},
    )
gymnasium.register("rerack/Reach-v0", "rerack_gym.reach.env:ReachEnv")
gymnasium.register("rerack/ManipulatorReach-v0", "rerack_gym.reach.manipulator:ManipulatorReachEnv")
gymnasium.register(
    "rerack/Gesture-v0",
    "rerack_gym.gesture.env:GestureEnv",
    vector_entry_point="rerack_gym.gesture.env:GestureVectorEnv",
)
gymnasium.register("rerack/Pallet-v0", "rerack_gym.pallet.env:PalletEnv")
