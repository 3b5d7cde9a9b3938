from pathlib import Path

import matplotlib
import numpy as np
import pytest

from rerack_core.errors import MissingPartError
from rerack_gym.digits import fonts as font_sets
from rerack_skills.vision.network import chances_of, load_network, write_layers


@pytest.fixture
def fonts():
    return Path(matplotlib.get_data_path()) / "fonts/ttf"


@pytest.fixture
def training():
    pytest.importorskip("torch")
    from rerack_gym.digits import fit

    return fit


@pytest.mark.extra
def test_what_torch_learns_numpy_reads_from_the_file(training, fonts, tmp_path):
    families = [[fonts / "DejaVuSans-Bold.ttf"]]
    patches, answers = training.draw_examples(families, 2300, 0, print)
    layers, _ = training.fit(patches[300:], answers[300:], 5, 0, print)
    write_layers(layers, tmp_path / "weights.npz")
    read = chances_of(patches[:300], load_network(tmp_path / "weights.npz")).argmax(axis=1)
    is_digit = answers[:300, 1] > 0
    assert (read == answers[:300, 0])[is_digit].mean() > 0.7


@pytest.mark.extra
def test_the_seed_decides_the_weights(training, fonts):
    def train(seed):
        examples = training.draw_examples([[fonts / "DejaVuSans.ttf"]], 256, seed, print)
        return training.fit(*examples, 1, seed, print)[0][0][0]

    assert np.array_equal(train(1), train(1))
    assert not np.array_equal(train(1), train(2))


def test_no_font_package_is_in_two_sets():
    packages = [package for fonts in font_sets.FONT_SETS.values() for package in fonts]
    assert len(packages) == len(set(packages))
    assert "fonts-dejavu-core" in font_sets.FONT_SETS["held-out"]


def test_missing_fonts_are_named(monkeypatch, tmp_path):
    monkeypatch.setattr(font_sets, "FOLDER", tmp_path)
    with pytest.raises(MissingPartError, match=r"apt install .*fonts-liberation"):
        font_sets.font_families("training")
