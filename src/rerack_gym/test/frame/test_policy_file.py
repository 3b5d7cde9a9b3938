import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rerack_core import trained_policy as policy_file
from rerack_core.archives import HEADER, Archive
from rerack_core.errors import InputError
from rerack_core.network import Layer, Network
from rerack_core.trained_policy import Recipe, TaskId, load_policy, save_policy

TASK = TaskId("wave", 2)
RECIPE = Recipe(TASK, {"hands": 1}, 7, "rerack train wave --seed 7")
NETWORK = Network([Layer("Linear", (np.float32([[1, -2]]), np.float32([0, 1]))), Layer("ReLU")])


@pytest.fixture
def path(tmp_path):
    save_policy(tmp_path / "wave.npz", RECIPE, NETWORK.arrays("actor"))
    return tmp_path / "wave.npz"


def test_a_policy_comes_back_with_its_recipe(path):
    policy = load_policy(path, TASK)
    assert policy.recipe == RECIPE
    assert policy.network("actor", (1,), (2,))([[3], [-1]]).tolist() == [[3, 0], [0, 3]]
    assert policy.array("actor.0.0", None, 2).tolist() == [[1, -2]]


def test_version_1_of_the_format_stays_readable(tmp_path):
    header = {"format": "rerack-trained-policy", "version": 1, "task": "wave", "task_version": 2}
    header |= {"settings": {}, "seed": 0, "command": ""}
    members = {"header.json": json.dumps(header), "net.layers": "Linear Tanh"}
    arrays = {name: np.frombuffer(text.encode(), np.uint8) for name, text in members.items()}
    np.savez(tmp_path / "old.npz", **arrays, **{"net.0.0": [[2.0]], "net.0.1": [1.0]})
    network = load_policy(tmp_path / "old.npz", TASK).network("net", (1,), (1,))
    assert network([[-0.25]]) == pytest.approx(np.tanh(0.5))


@pytest.mark.parametrize(
    ("ask", "complaint"),
    [
        (lambda path: load_policy(path, TaskId("look", 2)), "for 'wave', not for 'look'"),
        (lambda path: load_policy(path, TaskId("wave", 3)), "version 2 of wave, not 3"),
        (lambda path: load_policy(path, TASK).network("actor", (5,), (2,)), "not a network"),
        (lambda path: load_policy(path, TASK).network("critic", (1,), (2,)), "not a network"),
        (lambda path: load_policy(path, TASK).network("actor", (1,), (3,)), "expected outputs"),
        (lambda path: load_policy(path, TASK).array("actor.0.0", 2), "expected the shape"),
        (lambda path: load_policy(path, TASK).settings.get("hands", str), "expected str"),
    ],
)
def test_a_policy_that_does_not_fit_is_refused_by_name(path, ask, complaint):
    with pytest.raises(InputError, match=rf"wave\.npz.*{complaint}.*rerack train"):
        ask(path)


def test_a_newer_format_and_weights_that_are_no_numbers_are_refused(path, monkeypatch):
    save_policy(path, RECIPE, {"weights": np.array([1, np.nan])})
    with pytest.raises(InputError, match=r"weights.*finite"):
        load_policy(path, TASK)
    with monkeypatch.context() as patch:
        patch.setattr(policy_file, "TRAINED_POLICY", Archive("rerack-trained-policy", 2, "newer"))
        save_policy(path, RECIPE, {})
    with pytest.raises(InputError, match="newer Rerack"):
        load_policy(path, TASK)


def test_pickles_and_oversized_arrays_are_refused(path):
    np.savez(path, **{HEADER: np.array([{}])})
    with pytest.raises(InputError, match="not a whole"):
        load_policy(path, TASK)
    with pytest.raises(TypeError, match="pickle"):
        save_policy(path, RECIPE, {"weights": np.array([{}])})
    np.savez_compressed(path, zeros=np.zeros(policy_file.LIMIT_BYTES, np.uint8))
    with pytest.raises(InputError, match="unpacks past"):
        load_policy(path, TASK)
    claim = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        claim, {"descr": "<f8", "fortran_order": False, "shape": (10**14,)}
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("huge.npy", claim.getvalue())
    with pytest.raises(InputError, match="not a whole"):
        load_policy(path, TASK)


@given(place=st.floats(0, 0.999), byte=st.integers(0, 255), cut=st.booleans())
def test_a_damaged_file_is_refused_or_means_the_same(tmp_path_factory, place, byte, cut):
    path = tmp_path_factory.mktemp("damaged") / "wave.npz"
    save_policy(path, RECIPE, NETWORK.arrays("actor"))
    content = path.read_bytes()
    at = int(place * len(content))
    path.write_bytes(content[:at] + (b"" if cut else bytes([byte]) + content[at + 1 :]))
    try:
        network = load_policy(path, TASK).network("actor", (1,), (2,))
    except InputError:
        return
    assert network([[3], [-1]]).tolist() == [[3, 0], [0, 3]]


@pytest.mark.extra
def test_numpy_computes_what_torch_does():
    torch = pytest.importorskip("torch")
    nn = torch.nn
    torch.manual_seed(0)
    eyes = nn.Sequential(nn.Conv2d(3, 4, (5, 3), (2, 1), (1, 2), bias=False), nn.ReLU())
    head = nn.Sequential(
        nn.Flatten(), nn.Linear(144, 8), nn.LayerNorm(8), nn.SiLU(), nn.Linear(8, 2), nn.Tanh()
    )
    batch = torch.randn(5, 3, 9, 7)
    network = Network.from_arrays(Network.from_torch(eyes, head).arrays("net"), "net")
    assert network(batch.numpy()) == pytest.approx(head(eyes(batch)).detach().numpy(), abs=1e-5)
    with pytest.raises(TypeError, match="Dropout"):
        Network.from_torch(nn.Dropout())
