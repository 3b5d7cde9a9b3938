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
            "skills = rerack_ros.programs:skills",
            "stand_ins = rerack_ros.programs:stand_ins",
            "watchdog = rerack_ros.programs:watchdog",
            "nav2_activator = rerack_ros.programs:nav2_activator",
            "pallet = rerack_ros.programs:pallet",
            "gesture = rerack_ros.programs:gesture",
            "planner = rerack_ros.programs:planner",
            "gripper = rerack_ros.programs:gripper",
            "controllers = rerack_ros.programs:controllers",
            "doctor = rerack_ros.programs:doctor",
            "fault_injector = rerack_ros.programs:fault_injector",
            "referee = rerack_ros.programs:referee",
            "relay = rerack_ros.programs:relay",
            "phantom = rerack_ros.programs:phantom",
            "learner = rerack_ros.programs:learner",
        ]
    },
)
