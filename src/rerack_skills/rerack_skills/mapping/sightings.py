"""Measures where a dumbbell or a block stands, from one frame and one sweep.

The camera says what a thing is and in which direction, and its size says roughly how far. Where
the lidar reaches it too, the lidar gives the exact place. Poses are in the odometry frame.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from rerack_core.body import Box, Intrinsics, View
from rerack_core.geometry import Array, Pose, lengths, wrap
from rerack_core.props import Prop, State
from rerack_skills.mapping.sweep import Post, Sweep

UNKNOWN = 10.0  # a sigma that says nothing
STEEPEST_FACE_RAD = math.radians(65)
RANGE_BY_SIZE_ERROR = 0.2  # a share of the range, where only a thing's size gives it
TOUCHING_PX = 6  # the blur between two colours


@dataclass(frozen=True)
class Sighting:
    """Where one frame or scan puts a prop."""

    pose: Pose
    sigmas: tuple[float, float, float]  # along the pose's x and y, and of its yaw
    is_exact: bool = True
    state: State = State.STANDING


def sight(
    prop: Prop, box: Box, view: View, camera: Pose, camera_height_m: float, sweep: Sweep
) -> Sighting | None:
    """None if too little of the prop shows in the box to place it."""
    intrinsics = view.intrinsics
    slope = (intrinsics.centre_x - box.x - box.width / 2) / intrinsics.focal
    ray = camera.compose(Pose(yaw=math.atan(slope)))
    range_per_height = intrinsics.focal / box.height * math.hypot(1, slope)
    if prop.appearance.mark:
        return _sight_by_mark(ray, range_per_height * prop.appearance.mark_height_m, sweep, prop)
    half_angle = box.width / 2 / intrinsics.focal / (1 + slope**2)
    is_cut = _is_cut(box, intrinsics) or is_top_hidden(box, view)
    if _lies_flat(box, intrinsics):
        range_m = (range_per_height + 1) * prop.width_m
        # With its top hidden, a standing one looks the same, but only that has a handle to scan.
        has_handle = any(
            post.is_handle and math.dist(post.centre, ray.to_parent((range_m, 0))) < prop.width_m
            for post in sweep.posts
        )
        if is_cut or has_handle or not 1 < box.x < intrinsics.width - box.width - 1:
            return None
        return replace(_rough(ray, range_m, prop.width_m), state=State.FALLEN)
    range_m = range_per_height * prop.height_m + prop.width_m / 2
    if box.y + box.height < intrinsics.centre_y:
        # Its foot is hidden, so only the height of its top above the horizon tells the range.
        top_m = prop.height_m - camera_height_m
        by_top_m = range_per_height * box.height / (intrinsics.centre_y - box.y) * top_m
        range_m = min(range_m, by_top_m + prop.width_m / 2)
    return _sight_by_paint(ray, range_m, is_cut, half_angle, sweep)


def is_top_hidden(box: Box, view: View) -> bool:
    """Whether something wider hangs down to the box, as the robot's own load does."""
    return any(
        other.box.y < box.y <= other.box.y + other.box.height + TOUCHING_PX
        and other.box.y + other.box.height < box.y + box.height
        and other.box.x < box.x + box.width
        and box.x < other.box.x + other.box.width
        for other in view.detections
        if other.box.width > box.width
    )


def sight_post(post: Post) -> Sighting:
    """A prop's place, from its handle in the scan."""
    return Sighting(Pose(*post.centre), (post.sigma_m, post.sigma_m, UNKNOWN))


def sight_faces(block: Pose, slack_m: float, sweep: Sweep, prop: Prop) -> list[Sighting]:
    """Where the lidar finds the faces of a block that is expected at `block`, give or take."""
    half = prop.width_m / 2
    sightings = []
    for quarter in range(4):
        face = block.compose(Pose(yaw=quarter * math.pi / 2)).compose(Pose(half))
        range_m, slant = face.polar(sweep.lidar.xy)
        if range_m > sweep.range_max_m or abs(slant) > STEEPEST_FACE_RAD:
            continue
        out, aside = face.to_local(sweep.points).T
        found = _fit_face(
            sweep.points[(abs(out) < 0.1 + slack_m) & (abs(aside) < 0.8 * half)], sweep, prop
        )
        if found and abs(wrap(found.pose.yaw - face.yaw)) < 0.2:
            # The middle of a flat face does not say where along it the block is.
            _, along = found.pose.to_local(face.xy)
            out_sigma, _, yaw_sigma = found.sigmas
            centre = found.pose.compose(Pose(-half, along))
            sightings.append(Sighting(centre, (out_sigma, UNKNOWN, yaw_sigma)))
    return sightings


def _is_cut(box: Box, intrinsics: Intrinsics) -> bool:
    return box.y <= 1 or box.y + box.height >= intrinsics.height - 1


def _lies_flat(box: Box, intrinsics: Intrinsics) -> bool:
    """The camera is about one cube high, so a fallen dumbbell hardly rises above the horizon."""
    return box.y > 1 and intrinsics.centre_y - box.y < 0.35 * box.height < 0.4 * box.width


def _rough(ray: Pose, range_m: float, aside_m: float) -> Sighting:
    sigmas = (RANGE_BY_SIZE_ERROR / 2 * range_m, aside_m + 0.01 * range_m, UNKNOWN)
    return Sighting(ray.compose(Pose(range_m)), sigmas, is_exact=False)


def _sight_by_paint(
    ray: Pose, range_m: float, is_cut: bool, half_angle: float, sweep: Sweep
) -> Sighting | None:
    """A dumbbell that the frame cuts looks smaller than it is, so it may be any amount nearer."""
    nearest_m = 0.0 if is_cut else range_m * (1 - RANGE_BY_SIZE_ERROR)
    matches = []
    for post in sweep.posts:
        distance, bearing = ray.polar(post.centre)
        is_in_range = nearest_m <= distance <= range_m * (1 + RANGE_BY_SIZE_ERROR)
        if is_in_range and abs(bearing) < half_angle + 0.02:
            matches.append((abs(bearing), post))
    if matches:
        return sight_post(min(matches, key=lambda match: match[0])[1])
    return None if is_cut else _rough(ray, range_m, 0.03)


def _sight_by_mark(ray: Pose, range_m: float, sweep: Sweep, prop: Prop) -> Sighting:
    """The digit marks the middle of a face."""
    half = prop.width_m / 2
    along, aside = ray.to_local(sweep.points).T
    on_ray = (abs(along - range_m) < RANGE_BY_SIZE_ERROR * range_m) & (abs(aside) < 0.06)
    if on_ray.any():
        middle = sweep.points[on_ray][abs(aside[on_ray]).argmin()]
        face = _fit_face(sweep.points[lengths(sweep.points - middle) < 0.8 * half], sweep, prop)
        if face:
            out, along_face, heading = ray.relative_to(face.pose)
            if abs(wrap(heading + math.pi)) < STEEPEST_FACE_RAD:
                centre = face.pose.compose(Pose(-half, along_face - out * math.tan(heading)))
                out_sigma, _, yaw_sigma = face.sigmas
                aside_sigma = (0.01 + 0.006 * range_m) / abs(math.cos(heading))
                return Sighting(centre, (out_sigma, aside_sigma, yaw_sigma))
    return _rough(ray, range_m + 0.9 * half, half / 2)


def _fit_face(points: Array, sweep: Sweep, prop: Prop) -> Sighting | None:
    """The straight line through `points`, as a pose that looks out of it towards the lidar."""
    if len(points) < 4:
        return None
    middle = points.mean(axis=0)
    dx, dy = (points - middle).T
    face = Pose(middle[0], middle[1], (math.atan2(2 * dx @ dy, dx @ dx - dy @ dy) + math.pi) / 2)
    if face.to_local(sweep.lidar.xy)[0] < 0:
        face = face.compose(Pose(yaw=math.pi))
    out, aside = face.to_local(points).T
    beam_sigma_m = float(sweep.sigma_m(math.dist(middle, sweep.lidar.xy)))
    roughest_m, noise_m = max(0.02, 1.5 * beam_sigma_m), max(0.015, beam_sigma_m)
    if out @ out > len(points) * roughest_m**2 or np.ptp(aside) < prop.width_m / 2:
        return None
    sigmas = (
        0.005 + noise_m / math.sqrt(len(points)),
        UNKNOWN,
        0.005 + noise_m / math.sqrt(aside @ aside),
    )
    return Sighting(face, sigmas)
