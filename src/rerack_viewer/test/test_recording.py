import contextlib
import math
import re
import resource
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from mcap.reader import make_reader
from mcap.records import Chunk
from mcap.stream_reader import StreamReader
from mcap.writer import Writer
from mcap_ros2.decoder import DecoderFactory

from rerack_core.errors import InputError
from rerack_core.evidence import Snapshot
from rerack_core.mission import Progress
from rerack_viewer.recording import FORMAT
from rerack_viewer.recording.reader import Recording
from rerack_viewer.recording.types import OWN, TOPICS
from rerack_viewer.recording.writer import Recorder

STORED = Path(__file__).with_name("version-1.mcap")


def assert_holds(recording, events):
    for time_s, event in events:
        entry = recording.history.at(type(event), time_s)
        assert entry.time_s == time_s
        loaded = entry.load()
        # Another OpenCV may have made the stored file's pictures.
        assert loaded == (replace(event, jpeg=loaded.jpeg) if type(event) is Snapshot else event)


def test_a_recording_gives_back_every_event(recorded, story):
    with Recording(recorded) as recording:
        assert_holds(recording, story)
        time_s, frame = next(pair for pair in story if isinstance(pair[1], Snapshot))
        assert recording.history.at(Snapshot, time_s).load().jpeg == frame.jpeg
        assert (recording.notice, len(recording.history.trail)) == ("", 16)


def test_a_stored_recording_of_format_1_opens_whole(story):
    with Recording(STORED) as recording:
        assert_holds(recording, story)


def test_another_decoder_reads_every_channel(recorded):
    with recorded.open("rb") as file:
        reader = make_reader(file, validate_crcs=True, decoder_factories=[DecoderFactory()])
        last = {each.channel.topic: each.decoded_message for each in reader.iter_decoded_messages()}
        assert reader.get_header().profile == "ros2"
    assert set(last) == set(TOPICS)
    assert (last["/scan"].ranges[3], last["/scan"].angle_max) == (2.5, 4.5)
    assert last["/camera/image_raw/compressed"].data[:2] == b"\xff\xd8"
    (found,) = last["/camera/detections"].detections
    assert (found.results[0].hypothesis.class_id, found.bbox.center.position.x) == ("2", 45.5)
    base = last["/tf"].transforms[0].transform
    assert (base.translation.x, base.rotation.z) == (2.375, math.sin(0.25))
    assert [marker.text for marker in last["/rerack/landmarks"].markers] == ["", "", "red", "", "2"]


@pytest.mark.ros
def test_ros_itself_reads_the_messages_and_has_the_same_definitions(recorded):
    pytest.importorskip("rclpy")
    import importlib

    from rclpy.serialization import deserialize_message

    from rerack_interfaces import msg

    for name, fields in OWN.items():
        names = re.findall(r"(\w+)(?:;|$)", fields)
        assert list(getattr(msg, name).get_fields_and_field_types()) == names
    last = {}
    with recorded.open("rb") as file:
        for schema, channel, message in make_reader(file).iter_messages():
            package, _, name = schema.name.split("/")
            # Jazzy's wheels lack the first two.
            if package not in ("vision_msgs", "tf2_msgs"):
                kind = getattr(importlib.import_module(f"{package}.msg"), name)
                last[channel.topic] = deserialize_message(message.data, kind)
    assert last["/rerack/tree"].rows[-1].feedback == "stands"
    assert last["/rerack/surroundings"].belief.landmarks[1].spot_m == 0.7
    assert last["/rerack/q_values"].values[0] == 100
    assert last["/referee/verdict"].dumbbells[0].placed


def test_a_file_cut_anywhere_opens_up_to_its_last_whole_chunk(recorded, story):
    content, ends = recorded.read_bytes(), {}
    with recorded.open("rb") as file:
        for record in StreamReader(file, emit_chunks=True).records:
            if isinstance(record, Chunk):
                ends[file.tell()] = record.message_end_time / 10**9
    assert len(ends) >= 10
    for size in {*range(min(ends), len(content), 997), *ends, *(end - 1 for end in list(ends)[1:])}:
        recorded.write_bytes(content[:size])
        with Recording(recorded) as recording:
            end_s = max(time_s for offset, time_s in ends.items() if offset <= size)
            assert (recording.history.end_s, "cut short" in recording.notice) == (end_s, True)
            assert_holds(recording, [pair for pair in story if pair[0] < end_s])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.integers(0, 20_000), st.binary(min_size=1, max_size=9))
def test_a_damaged_file_opens_or_is_refused_and_never_crashes(tmp_path, story, offset, damage):
    content = bytearray(STORED.read_bytes())
    content[offset : offset + len(damage)] = damage
    (tmp_path / "damaged.mcap").write_bytes(content)
    with contextlib.suppress(InputError), Recording(tmp_path / "damaged.mcap") as recording:
        assert_holds(recording, [pair for pair in story if pair[0] < recording.history.end_s])


def test_a_full_disk_ends_the_recording_and_not_the_caller(tmp_path, story, capsys):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with Recorder(tmp_path / "full.mcap") as recorder:
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, limits[1]))
        try:
            for time_s, event in story:
                recorder.add(time_s, event)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert capsys.readouterr().err == f"{recorder.problem}\n"
    with Recording(recorder.path) as recording:
        assert recording.history.at(Progress, math.inf).load().phase == "running"
        assert "cut short" in recording.notice


def test_a_file_is_replaced_only_when_asked_and_only_by_a_mission_that_starts(recorded, story):
    before = recorded.read_bytes()
    with pytest.raises(InputError, match="exists already"):
        Recorder(recorded)
    for path in (recorded, recorded.with_name("new.mcap")):
        with pytest.raises(RuntimeError), Recorder(path, overwrite=True):
            raise RuntimeError("no Gazebo")
    assert (recorded.read_bytes(), list(recorded.parent.iterdir())) == (before, [recorded])
    with Recorder(recorded, overwrite=True) as recorder:
        for time_s, event in story[:5]:
            recorder.add(time_s, event)
    with Recording(recorded) as recording:
        assert recording.history.end_s == story[4][0]


def other_mcap(path, version):
    with path.open("wb") as file:
        writer = Writer(file)
        writer.start()
        if version:
            writer.add_metadata(FORMAT, {"version": version})
        writer.add_message(writer.register_channel("/chatter", "json", 0), 0, b"{}", 0)
        writer.finish()


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda path: None, "No such file"),
        (Path.mkdir, "not a regular file"),
        (Path.touch, "no MCAP file"),
        (lambda path: path.write_text("robot: {x: 0}"), "no MCAP file"),
        (lambda path: path.write_bytes(STORED.read_bytes()[:200]), "cut short or damaged before"),
        (lambda path: other_mcap(path, ""), "not one of Rerack's"),
        (lambda path: other_mcap(path, "1"), "holds no part of a mission"),
        (lambda path: other_mcap(path, "3"), "newer Rerack, in format 3"),
    ],
)
def test_a_file_that_is_no_recording_is_named_with_the_cause(tmp_path, make, complaint):
    make(tmp_path / "odd.mcap")
    with pytest.raises(InputError, match=rf"odd\.mcap: .*{complaint}"):
        Recording(tmp_path / "odd.mcap")
