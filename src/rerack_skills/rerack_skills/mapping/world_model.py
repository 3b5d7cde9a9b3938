"""All that the robot knows of its surroundings, kept up to date from its readings."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rerack_core.body import Box, Odometry, Readings, Scan, View
from rerack_core.geometry import Array, Pose, Rectangle, lengths, wrap
from rerack_core.props import Catalogue, Prop, State
from rerack_core.robot_model import RobotModel
from rerack_skills.mapping.camera_aim import CameraAim
from rerack_skills.mapping.deskew import deskewed
from rerack_skills.mapping.landmarks import SURE_TO_SEE_M, Landmarks
from rerack_skills.mapping.obstacles import Returns
from rerack_skills.mapping.odometry_log import OdometryLog
from rerack_skills.mapping.pose_filter import PoseFilter
from rerack_skills.mapping.posture import stands
from rerack_skills.mapping.sightings import UNKNOWN, Sighting, is_top_hidden, sight
from rerack_skills.mapping.slip import FEWEST_POINTS, slip_between, turn_between
from rerack_skills.mapping.sweep import Sweep

OWN_MARGIN_M = 0.02  # returns this near to the robot or its load are their own
# In a quicker turn, a frame's late stamp would pass for a slip.
SLOW_TURN_RAD = 0.15
# In one frame, a dumbbell that is falling may be passing through upright.
FRAMES_TO_STAND = 2  # in a row

_CIRCLE = np.array([Pose(yaw=i * math.tau / 32).to_parent((1, 0)) for i in range(32)])
_CORNERS = Rectangle(Pose(), 1, 1).corners()
_SQUARE = np.linspace(_CORNERS, np.roll(_CORNERS, 1, axis=0), 20, endpoint=False).reshape(-1, 2)


class WorldModel:
    """Poses and points are in the map frame, whose origin is where the robot started."""

    def __init__(self, model: RobotModel, props: Catalogue, first: Odometry, start: Pose) -> None:
        self._model = model
        self._props = props
        self.mounts = model.mounts
        self._log = OdometryLog()
        self.camera_aim = CameraAim()
        self._filter = PoseFilter(first.pose, start)
        self._surfaces, self._posts = Returns(), Returns()
        self._view_stamp_s = -math.inf
        self._seen: tuple[Pose, dict[str, Array]] = Pose(), {}  # the last camera, and its points
        self._obstacles: dict[str, Array] = {}
        self.landmarks = Landmarks(self._filter, props)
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
        """`gripper` is in the base's frame. What is `held` there is no landmark or obstacle."""
        self.mounts = readings.mounts or self.mounts
        if readings.odometry:
            self._log.add(readings.odometry)
            self._filter.move(readings.odometry.pose)
        if readings.scan and (not self.sweep or readings.scan.stamp_s > self.sweep.stamp_s):
            self._take_scan(readings.scan, held, gripper)
        if readings.view and readings.view.stamp_s > self._view_stamp_s:
            self._take_view(readings.view, held)

    def take_up(self, prop: Prop, point: Array) -> None:
        """It has been picked up there, and hides from the lidar that its place is free."""
        self.landmarks.forget(prop.label)
        self.unsteady[prop.label] = FRAMES_TO_STAND
        for returns in (self._surfaces, self._posts):
            returns.clear_round(point, prop.width_m)
        self._obstacles.clear()

    def put_down(self, prop: Prop, point: Array) -> None:
        """It has been let go of there."""
        pose = Pose(*point).relative_to(self.odometry_frame)
        self.landmarks.expect(prop.label, Sighting(pose, (0.02, 0.02, UNKNOWN)))

    def obstacles(self, except_label: str = "") -> Array:
        """Points on the outline of everything that the robot must not touch."""
        if except_label not in self._obstacles:
            self._obstacles[except_label] = self._outlines(except_label)
        return self._obstacles[except_label]

    def _outlines(self, except_label: str) -> Array:
        outlines, posts = [self._surfaces.points], self._posts.points
        for prop, pose in self.landmarks.exact_poses():
            if prop.is_destination:
                outlines.append(pose.to_parent(prop.width_m * _SQUARE))
                continue
            posts = posts[lengths(posts - pose.xy) > prop.width_m]
            if prop.label == except_label:
                outlines[0] = outlines[0][lengths(outlines[0] - pose.xy) > prop.width_m]
            else:
                posts = np.vstack([posts, pose.xy])
        # The lidar sees only a dumbbell's handle, so any post may have cubes round it.
        ring = self._props.bulkiest_load.radius_m * _CIRCLE[::2]
        outlines.append((posts[:, None] + ring).reshape(-1, 2))
        # It does not see a fallen one at all, and the camera does not tell which way it lies.
        for prop, point in self.landmarks.fallen():
            outlines.append(point + 0.7 * prop.height_m * _CIRCLE)
        return np.vstack(outlines)

    def _take_scan(self, scan: Scan, held: str, gripper: Array) -> None:
        then, bulkiest = self._log.at(scan.stamp_s), self._props.bulkiest_load
        level = deskewed(scan, scan.model, self._log, self.mounts.lidar) if scan.model else scan
        if then is None or level is None:
            return

        def is_own(points: Array) -> NDArray[np.bool_]:
            local = then.pose.to_local(points)
            own = self._model.footprint.distance(local) < OWN_MARGIN_M
            if held:
                radius_m = self._props.get(held, bulkiest).radius_m
                own |= lengths(local - gripper) < radius_m + OWN_MARGIN_M
            return own

        sweep = Sweep(level, then.pose.compose(self.mounts.lidar), is_own, bulkiest)
        # A real lidar reads the same on open floor as when it is covered.
        if sweep.is_blind or (scan.model and sweep.is_empty and self._expects_a_return(sweep)):
            return
        if self.sweep and (slip := slip_between(self.sweep, sweep, then.pose)):
            self._filter.slip(slip)
        self.sweep = sweep
        self.landmarks.follow(sweep)
        posts = np.array([post.centre for post in sweep.posts]).reshape(-1, 2)
        self._surfaces.update(sweep, sweep.surface_points, self.odometry_frame)
        self._posts.update(sweep, posts, self.odometry_frame)
        self._obstacles.clear()

    def _expects_a_return(self, sweep: Sweep) -> bool:
        """Whether the map has several surfaces or a prop where the lidar could not miss them."""
        standing = [each.pose.xy for each in self.landmarks.all() if each.state is State.STANDING]

        def count_in_view(points: Array) -> int:
            points = self.odometry_frame.to_local(points.reshape(-1, 2))
            is_near = lengths(points - sweep.lidar.xy) < SURE_TO_SEE_M
            return int(np.sum(is_near & (sweep.room_behind(points) > 0)))

        surfaces, props = count_in_view(self._surfaces.points), count_in_view(np.array(standing))
        return surfaces >= FEWEST_POINTS or props > 0

    def _take_view(self, view: View, held: str) -> None:
        then = self._log.at(view.stamp_s)
        if then is None or self.sweep is None:
            return
        self._view_stamp_s = view.stamp_s
        camera = then.pose.compose(self.mounts.camera)
        height_m = self.mounts.camera_height_m
        for detection in view.detections:
            prop = self._props.get(detection.label)
            if prop and not prop.is_destination and prop.label not in (held, *self.unsteady):
                self.camera_aim.study(prop, detection.box, view, camera, height_m, self.sweep)
        view = self.camera_aim.corrected(view)
        self.view, self.view_camera = view, self.odometry_frame.compose(camera)
        sighted = [
            (detection, sighting)
            for detection in view.detections
            if detection.label != held
            and (prop := self._props.get(detection.label))
            and (sighting := sight(prop, detection.box, view, camera, height_m, self.sweep))
            and (sighting := self._with_posture(prop, detection.box, sighting, view, camera))
        ]
        whole = {
            detection.label: sighting.pose.xy
            for detection, sighting in sighted
            if 1 < detection.box.x < view.intrinsics.width - detection.box.width - 1
            and not sighting.is_exact
        }
        self._watch_for_slip(camera, whole, self.sweep)
        for detection, sighting in sighted:
            self.landmarks.vote(detection.label, detection.confidence, sighting, view.stamp_s)
        for label in self.unsteady:
            if self.landmarks.find(label, State.FALLEN):
                self.landmarks.forget(label)
        self._obstacles.clear()

    def _with_posture(
        self, prop: Prop, box: Box, sighting: Sighting, view: View, camera: Pose
    ) -> Sighting | None:
        """A dumbbell that was let go may lean on something, so it must be seen to stand."""
        label = prop.label
        if label not in self.unsteady or not sighting.is_exact:
            return sighting
        depth_m = camera.to_local(sighting.pose.xy)[0]
        is_standing = stands(view, box, depth_m, prop, self.mounts.camera_height_m)
        self.unsteady[label] = self.unsteady[label] - 1 if is_standing else FRAMES_TO_STAND
        if not self.unsteady[label]:
            del self.unsteady[label]
        if is_standing is None or (not is_standing and is_top_hidden(box, view)):
            return None
        return sighting if is_standing else replace(sighting, is_exact=False, state=State.FALLEN)

    def _watch_for_slip(self, camera: Pose, points: dict[str, Array], sweep: Sweep) -> None:
        """By the camera, where the lidar has too little in range."""
        (before, earlier), self._seen = self._seen, (camera, points)
        if len(sweep.points) >= FEWEST_POINTS or abs(wrap(camera.yaw - before.yaw)) > SLOW_TURN_RAD:
            return
        if slip := turn_between(earlier, points, camera):
            self._filter.slip(slip)
