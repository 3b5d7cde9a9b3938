"""Gathers sightings over time into landmarks, each with a label and a confidence in it."""

import math
from dataclasses import dataclass, field

import numpy as np

from rerack_core.geometry import Array, Pose, front_of, wrap
from rerack_core.props import Catalogue, Prop, State
from rerack_core.skill import Landmark
from rerack_skills.mapping.bearings import Bearings
from rerack_skills.mapping.pose_filter import PoseFilter
from rerack_skills.mapping.sightings import Sighting, sight_faces, sight_post
from rerack_skills.mapping.sweep import Sweep

# Votes against every label, so that one frame alone is never enough.
DOUBT = 0.6
SURE = 0.7  # the share of the recent votes that must agree on a label
# Old votes fade, so that a wrong label can be outvoted.
VOTE_MEMORY = 0.9
# Frames in a row share their mistakes, so a label is confirmed by seeing it again this much later.
CONFIRMED_AFTER_S = 3.0
MISSES_TO_FORGET = 3  # as one or two may be the sensor's own fault
# Within this range, even a coarse lidar cannot pass a handle by.
SURE_TO_SEE_M = 1.8
MOST_SLACK_M = 0.12
# This near a tie between two faces, a block keeps the front that it had.
FRONT_STICKS_RAD = math.radians(7)
# Where that one is closed, the other may be this far from a tie. Up to 10 degrees would count.
OTHER_FRONT_RAD = math.radians(9)
UNSURE_LIFETIME_S = 60.0  # a glimpse that nothing confirms in this time is dropped


@dataclass(eq=False)
class _Track:
    """One thing. It joins the filter once the lidar has measured it."""

    prop: Prop  # its likeliest
    state: State
    rough_pose: Pose
    rough_sigma_m: float
    votes: dict[str, float] = field(default_factory=dict)
    first_vote_s: dict[str, float] = field(default_factory=dict)
    is_confirmed: bool = False
    seen_s: float = -math.inf
    is_followed: bool = False  # found in the latest sweep
    misses: int = 0
    front_yaw: float | None = None
    front_tie_rad: float = FRONT_STICKS_RAD

    @property
    def label(self) -> str:
        return self.prop.label

    @property
    def confidence(self) -> float:
        return self.votes[self.label] / (sum(self.votes.values()) + DOUBT)


class Landmarks:
    """Every prop that the robot has seen. A label without a state means one that stands."""

    def __init__(self, pose_filter: PoseFilter, props: Catalogue) -> None:
        self._filter = pose_filter
        self._props = props
        self._bearings = Bearings(pose_filter)
        self._tracks: list[_Track] = []
        self.lost: set[str] = set()  # labels that have turned out not to be where they were

    def find(self, label: str, state: State = State.STANDING) -> Landmark | None:
        """None unless the label is sure."""
        track = self._best(label, state)
        return self._describe(track) if track else None

    def all(self) -> tuple[Landmark, ...]:
        """Those whose labels are sure."""
        keys = sorted({(track.label, track.state) for track in self._tracks})
        return tuple(landmark for key in keys if (landmark := self.find(*key)))

    def unsure(self) -> tuple[Landmark, ...]:
        """Things that have been glimpsed, each with its likeliest label."""
        return tuple(
            self._landmark(track, self._pose(track))
            for track in self._tracks
            if track.confidence < SURE
        )

    def is_exact(self, label: str) -> bool:
        """Whether the lidar has measured it. The camera alone gives a rough place and no yaw."""
        return self._best(label) in self._filter

    def is_confirmed(self, label: str, state: State = State.STANDING) -> bool:
        """Whether it has been seen so for long enough that one mistake cannot explain it."""
        track = self._best(label, state)
        return track is not None and track.is_confirmed

    def doubts(self) -> list[tuple[Prop, Array]]:
        """The likeliest prop and the place of each thing that another look would settle."""
        return [(t.prop, self._pose(t).xy) for t in self._tracks if not t.is_confirmed]

    def fallen(self) -> list[tuple[Prop, Array]]:
        """Each prop that is sure to lie on its side, and roughly where."""
        labels = sorted({track.label for track in self._tracks if track.state is State.FALLEN})
        tracks = (self._best(label, State.FALLEN) for label in labels)
        return [(track.prop, track.rough_pose.xy) for track in tracks if track]

    def seen_since(self, label: str, time_s: float) -> bool:
        track = self._best(label)
        return track is not None and track.seen_s >= time_s

    def exact_poses(self) -> list[tuple[Prop, Pose]]:
        """Everything that the lidar has measured, whether or not its label is sure."""
        return [(track.prop, self._pose(track)) for track in self._tracks if track in self._filter]

    def take_other_front(self, label: str) -> bool:
        """Turn to the other face of a block that has two fronts. Returns whether it has."""
        track = self._best(label)
        if track is None or not track.prop.is_destination or track not in self._filter:
            return False
        yaw = self._describe(track).pose.yaw
        fronts = front_of(self._pose(track), np.zeros(2), OTHER_FRONT_RAD)
        if len(fronts) > 1:
            track.front_yaw = max(fronts, key=lambda front: abs(wrap(front.yaw - yaw))).yaw
            track.front_tie_rad = OTHER_FRONT_RAD
        return len(fronts) > 1

    def forget(self, label: str, state: State = State.STANDING) -> None:
        """Drop all that has been seen of it in that state."""
        for track in [t for t in self._tracks if (t.label, t.state) == (label, state)]:
            self._drop(track)

    def expect(self, label: str, sighting: Sighting) -> None:
        """Take it that a thing is there, though no sensor has confirmed it yet."""
        self.forget(label)
        self.vote(label, 1 / (1 - VOTE_MEMORY), sighting, -math.inf)

    def vote(self, label: str, weight: float, sighting: Sighting, stamp_s: float) -> None:
        """Take in what the camera saw."""
        pose = self._filter.odometry_frame.compose(sighting.pose)
        sigma_m = max(sighting.sigmas[:2])
        track = self._match(self._props[label], pose, sighting)
        if track is None:
            track = _Track(self._props[label], sighting.state, pose, sigma_m)
            self._tracks.append(track)
        track.votes = {name: votes * VOTE_MEMORY for name, votes in track.votes.items()}
        track.votes[label] = track.votes.get(label, 0.0) + weight
        track.prop = self._props[max(track.votes, key=track.votes.__getitem__)]
        has_lasted = stamp_s - track.first_vote_s.setdefault(label, stamp_s) >= CONFIRMED_AFTER_S
        track.is_confirmed = has_lasted and label == track.label and track.confidence >= SURE
        if sighting.is_exact and not track.prop.is_destination:
            self.forget(label, State.FALLEN)

        if sighting.state is State.STANDING:
            self._bearings.take(track, sighting, self._is_adrift())
        if track not in self._filter:
            track.seen_s, track.rough_pose, track.rough_sigma_m = stamp_s, pose, sigma_m
            if sighting.is_exact:
                self._filter.add(track, sighting)
        # A dumbbell that `follow` has just found has had these very beams counted already.
        elif sighting.is_exact and (track.prop.is_destination or not track.is_followed):
            self._filter.correct(track, sighting)
            track.misses = 0

    def follow(self, sweep: Sweep) -> None:
        """Correct the robot and the landmarks by a sweep, and forget what is no longer there."""
        for track in list(self._tracks):
            if track in self._filter:
                expected = self._pose(track).relative_to(self._filter.odometry_frame)
                follow = self._follow_block if track.prop.is_destination else self._follow_dumbbell
                sightings = follow(track, expected, sweep)
                track.is_followed = bool(sightings)
                for sighting in sightings:
                    self._filter.correct(track, sighting)
                    track.seen_s, track.misses = sweep.stamp_s, 0
            is_stale = sweep.stamp_s - track.seen_s > UNSURE_LIFETIME_S
            if track.misses >= MISSES_TO_FORGET or (is_stale and track.confidence < SURE):
                self._drop(track)

    def _is_adrift(self) -> bool:
        """Whether the lidar follows too little to hold the heading: no block, and no two posts."""
        return sum(1 + track.prop.is_destination for track in self._tracks if track.is_followed) < 2

    def _follow_block(self, track: _Track, expected: Pose, sweep: Sweep) -> list[Sighting]:
        track.misses += bool(sweep.room_behind(np.array([expected.xy]))[0] > 0.1)
        return sight_faces(expected, self._slack_m(track), sweep, track.prop)

    def _follow_dumbbell(self, track: _Track, expected: Pose, sweep: Sweep) -> list[Sighting]:
        self._filter.loosen(track, 0.001)
        post = min(sweep.posts, key=lambda post: math.dist(post.centre, expected[:2]), default=None)
        slack_m = self._slack_m(track)
        # No other dumbbell can stand nearer than one cube's width.
        gate_m = 0.7 * track.prop.width_m + slack_m
        if post and (off_m := math.dist(post.centre, expected[:2])) < gate_m:
            if off_m > 4 * post.sigma_m + 2 * slack_m:  # it has been nudged; robots do not jump
                self._filter.loosen(track, off_m)
            return [sight_post(post)]
        is_near = math.dist(sweep.lidar[:2], expected[:2]) < SURE_TO_SEE_M
        if is_near and sweep.room_behind(np.array([expected.xy]))[0] > 0.1:
            track.misses += 1
        return []

    def _slack_m(self, track: _Track) -> float:
        """How much further off to look for it, as the robot may have drifted."""
        return min(self._filter.sigma_m(track), MOST_SLACK_M)

    def _match(self, prop: Prop, pose: Pose, sighting: Sighting) -> _Track | None:
        """The thing that stands just there, or else the nearest with this label that could."""
        size_m, candidates = prop.width_m, []
        for track in self._tracks:
            distance = math.dist(self._pose(track)[:2], pose[:2])
            if track.prop.kind is not prop.kind:
                continue
            if sighting.is_exact and track in self._filter and distance < 0.7 * size_m:
                return track
            doubt_m = self._sigma_m(track) + max(sighting.sigmas[:2])
            is_alike = track.label == prop.label and track.state is sighting.state
            if is_alike and distance < 0.7 * size_m + 3 * doubt_m:
                candidates.append((distance, track))
        return min(candidates, key=lambda pair: pair[0])[1] if candidates else None

    def _best(self, label: str, state: State = State.STANDING) -> _Track | None:
        alike = (t for t in self._tracks if t.label == label and t.state is state)
        sure = [track for track in alike if track.confidence >= SURE]
        return max(sure, key=self._rank, default=None)

    def _rank(self, track: _Track) -> tuple[float, ...]:
        """Two blocks with one label mean a misreading. Two dumbbells mean that it has moved."""
        is_exact = track in self._filter
        if track.prop.is_destination:
            return is_exact, track.is_confirmed, track.confidence
        return is_exact, track.seen_s

    def _pose(self, track: _Track) -> Pose:
        return self._filter.landmark(track) if track in self._filter else track.rough_pose

    def _sigma_m(self, track: _Track) -> float:
        return self._filter.sigma_m(track) if track in self._filter else track.rough_sigma_m

    def _describe(self, track: _Track) -> Landmark:
        pose = self._pose(track)
        if track.prop.is_destination and track in self._filter:
            fronts = front_of(pose, np.zeros(2), track.front_tie_rad)
            before = fronts[0].yaw if track.front_yaw is None else track.front_yaw
            pose = min(fronts, key=lambda front: abs(wrap(front.yaw - before)))
            track.front_yaw = pose.yaw
        else:
            pose = pose._replace(
                yaw=math.atan2(-pose.y, -pose.x) if track.prop.is_destination else 0.0
            )
        return self._landmark(track, pose)

    def _landmark(self, track: _Track, pose: Pose) -> Landmark:
        return Landmark.of(track.prop, pose, track.confidence, self._sigma_m(track), track.state)

    def _drop(self, track: _Track) -> None:
        self._tracks.remove(track)
        self._bearings.forget(track)
        if track.confidence >= SURE and track.state is State.STANDING:
            self.lost.add(track.label)
        if track in self._filter:
            self._filter.remove(track)
