"""The mission in Gazebo. `ros2 launch rerack_bringup sim.launch.py -s` lists the arguments."""

from rerack_bringup.launching import argument, description, switch
from rerack_bringup.simulation import simulation


def generate_launch_description():
    return description(
        simulation,
        switch("gui", "false", "Open Gazebo's window."),
        argument("seed", "0", "Seeds the sensors' noise and the odometry's errors."),
        argument("speed", "", "The most simulated seconds in a second: 1, or 0.2 with EasyOCR."),
        switch("exit_when_done", "false", "End at the verdict, with status 0 for a success."),
    )
