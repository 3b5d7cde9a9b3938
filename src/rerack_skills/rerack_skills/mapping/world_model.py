"""All that the robot knows of its surroundings, kept up to date from its readings."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rerack_core.body import Detection, Odometry, Readings, Scan, View
from rerack_core.geometry import Array, Pose, Rectangle, lengths, wrap
from rerack_core.props import PropSizes
from rerack_core.robot_model import RobotModel
from rerack_skills.mapping.landmarks import Landmarks, fallen
from rerack_skills.mapping.obstacles import Returns
from rerack_skills.mapping.odometry_log import OdometryLog
from rerack_skills.mapping.pose_filter import PoseFilter
from rerack_skills.mapping.posture import stands
from rerack_skills.mapping.sightings import UNKNOWN, Sighting, is_top_hidden, sight
from rerack_skills.mapping.slip import FEWEST_POINTS, slip_between, turn_between
from rerack_skills.mapping.sweep import Sweep

OWN_MARGIN_M = 0.02
# In a quicker turn, a frame's late stamp would pass for a slip.
SLOW_TURN_RAD = 0.15
# In one frame, a dumbbell that is falling may be passing through upright.
FRAMES_TO_STAND = 2  # in a row

_CIRCLE = np.array([Pose(yaw=i * math.tau / 32).to_parent((1, 0)) for i in range(32)])
_CORNERS = Rectangle(Pose(), 1, 1).corners()
_SQUARE = np.linspace(_CORNERS, np.roll(_CORNERS, 1, axis=0), 20, endpoint=False).reshape(-1, 2)


class WorldModel:
    """Poses and points are in the map frame, whose origin is where the robot started."""

    def __init__(self, model: RobotModel, sizes: PropSizes, first: Odometry, start: Pose) -> None:
        self._model = model
        self._sizes = sizes
        self._lidar = Pose(*model.position_of("base_scan")[:2])
        self._camera = Pose(*model.position_of("camera_rgb_frame")[:2])
        self._log = OdometryLog()
        self._filter = PoseFilter(first.pose, start)
        self._surfaces, self._posts = Returns(), Returns()
        self._view_stamp_s = -math.inf
        self._seen: tuple[Pose, dict[str, Array]] = Pose(), {}  # the last camera, and its points
        self._obstacles: dict[str, Array] = {}
        self.landmarks = Landmarks(self._filter, sizes)
        # Dumbbells that the robot has handled, and the frames that must yet show each standing.
        self.unsteady: dict[str, int] = {}
        self.sweep: Sweep | None = None  # the last that saw anything
        self.view: View | None = None  # the last that was taken in
        self.view_camera = Pose()  # where that was taken from

    @property
    def robot(self) -> Pose:
        return self._filter.robot

    @property
    def odometry_frame(self) -> Pose:
        return self._filter.odometry_frame

    def update(self, readings: Readings, held: str, gripper: Array) -> None:
        """`gripper` is in the base's frame. The colour `held` there is no landmark or obstacle."""
        if readings.odometry:
            self._log.add(readings.odometry)
            self._filter.move(readings.odometry.pose)
        if readings.scan and (not self.sweep or readings.scan.stamp_s > self.sweep.stamp_s):
            self._take_scan(readings.scan, gripper if held else None)
        if readings.view and readings.view.stamp_s > self._view_stamp_s:
            self._take_view(readings.view, held)

    def remove_dumbbell(self, color: str, point: Array) -> None:
        """It has been picked up, and hides from the lidar that its place is free."""
        self.landmarks.forget(color)
        self.unsteady[color] = FRAMES_TO_STAND
        for returns in (self._surfaces, self._posts):
            returns.clear_round(point, self._sizes.cube_m)
        self._obstacles.clear()

    def expect_dumbbell(self, color: str, point: Array) -> None:
        pose = Pose(*point).relative_to(self.odometry_frame)
        self.landmarks.expect(color, Sighting(pose, (0.02, 0.02, UNKNOWN)))

    def obstacles(self, except_color: str = "") -> Array:
        """Points on the outline of everything that the robot must not touch."""
        if except_color not in self._obstacles:
            self._obstacles[except_color] = self._outlines(except_color)
        return self._obstacles[except_color]

    def _outlines(self, except_color: str) -> Array:
        side = self._sizes.block_m
        outlines, posts = [self._surfaces.points], self._posts.points
        for label, pose in self.landmarks.exact_poses():
            if label.isdigit():
                outlines.append(pose.to_parent(side * _SQUARE))
                continue
            posts = posts[lengths(posts - pose.xy) > self._sizes.cube_m]
            if label == except_color:
                outlines[0] = outlines[0][lengths(outlines[0] - pose.xy) > self._sizes.cube_m]
            else:
                posts = np.vstack([posts, pose.xy])
        # The lidar sees only a dumbbell's handle, so any post may have cubes round it.
        outlines.append(
            (posts[:, None] + self._sizes.dumbbell_radius_m * _CIRCLE[::2]).reshape(-1, 2)
        )
        # It does not see a fallen one at all, and the camera does not tell which way it lies.
        for point in self.landmarks.fallen_points():
            outlines.append(point + 0.7 * self._sizes.dumbbell_height_m * _CIRCLE)
        return np.vstack(outlines)

    def _take_scan(self, scan: Scan, load: Array | None) -> None:
        then = self._log.at(scan.stamp_s)
        if then is None:
            return

        def is_own(points: Array) -> NDArray[np.bool_]:
            local = then.pose.to_local(points)
            own = self._model.footprint.distance(local) < OWN_MARGIN_M
            if load is not None:
                own |= lengths(local - load) < self._sizes.dumbbell_radius_m + OWN_MARGIN_M
            return own

        sweep = Sweep(scan, then.pose.compose(self._lidar), is_own, self._sizes)
        if sweep.is_blind:
            return
        if self.sweep and (slip := slip_between(self.sweep, sweep, then.pose)):
            self._filter.slip(slip)
        self.sweep = sweep
        self.landmarks.follow(sweep)
        posts = np.array([post.centre for post in sweep.posts]).reshape(-1, 2)
        self._surfaces.update(sweep, sweep.surface_points, self.odometry_frame)
        self._posts.update(sweep, posts, self.odometry_frame)
        self._obstacles.clear()

    def _take_view(self, view: View, held: str) -> None:
        then = self._log.at(view.stamp_s)
        if then is None or self.sweep is None:
            return
        self._view_stamp_s = view.stamp_s
        camera = then.pose.compose(self._camera)
        self.view, self.view_camera = view, self.odometry_frame.compose(camera)
        sighted = [
            (detection, sighting)
            for detection in view.detections
            if detection.label != held
            and (sighting := sight(detection, camera, view, self.sweep, self._sizes))
            and (sighting := self._with_posture(detection, sighting, view, camera))
        ]
        whole = {
            detection.label: sighting.pose.xy
            for detection, sighting in sighted
            if 1 < detection.box.x < view.intrinsics.width - detection.box.width - 1
            and not sighting.is_exact
        }
        self._watch_for_slip(camera, whole, self.sweep)
        for detection, sighting in sighted:
            label = fallen(detection.label) if sighting.is_fallen else detection.label
            self.landmarks.vote(label, detection.confidence, sighting, view.stamp_s)
        for color in self.unsteady:
            if self.landmarks.find(fallen(color)):
                self.landmarks.forget(color)
        self._obstacles.clear()

    def _with_posture(
        self, detection: Detection, sighting: Sighting, view: View, camera: Pose
    ) -> Sighting | None:
        """A dumbbell that was let go may lean on something, so it must be seen to stand."""
        color = detection.label
        if color not in self.unsteady or not sighting.is_exact:
            return sighting
        is_standing = stands(view, detection.box, camera.to_local(sighting.pose.xy)[0], self._sizes)
        self.unsteady[color] = self.unsteady[color] - 1 if is_standing else FRAMES_TO_STAND
        if not self.unsteady[color]:
            del self.unsteady[color]
        if is_standing is None or (not is_standing and is_top_hidden(detection, view)):
            return None
        return sighting if is_standing else replace(sighting, is_exact=False, is_fallen=True)

    def _watch_for_slip(self, camera: Pose, points: dict[str, Array], sweep: Sweep) -> None:
        """By the camera, where the lidar has too little in range."""
        (before, earlier), self._seen = self._seen, (camera, points)
        if len(sweep.points) >= FEWEST_POINTS or abs(wrap(camera.yaw - before.yaw)) > SLOW_TURN_RAD:
            return
        if slip := turn_between(earlier, points, camera):
            self._filter.slip(slip)
