from setuptools import find_packages, setup

NAME = "rerack_ros"

setup(
    name=NAME,
    version="0.1.0",
    packages=find_packages(include=[f"{NAME}*"]),
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{NAME}"]),
        (f"share/{NAME}", ["package.xml"]),
    ],
    extras_require={"test": ["pytest"]},
    entry_points={
        "console_scripts": [
            "skills = rerack_ros.skills_node:main",
            "watchdog = rerack_ros.watchdog_node:main",
            "pallet = rerack_ros.pallet_node:main",
            "gesture = rerack_ros.gesture_node:main",
            "planner = rerack_ros.moveit.planner_node:main",
            "gripper = rerack_ros.hardware.gripper_node:main",
            "controllers = rerack_ros.gazebo.controllers_node:main",
            "referee = rerack_ros.gazebo.referee_node:main",
            "relay = rerack_ros.gazebo.relay_node:main",
            "phantom = rerack_ros.learning.phantom_node:main",
            "learner = rerack_ros.learning.learner_node:main",
        ]
    },
)
