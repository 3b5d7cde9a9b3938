"""A student's Q table, as NumPy saves it in binary."""

import pickle

import numpy as np
import pytest

from rerack_core.errors import InputError
from rerack_core.policy_files import load_policy

TABLE = np.zeros((64, 9))
TABLE[0, 2], TABLE[3, 3], TABLE[7, 7] = 64, 80, 100


@pytest.mark.parametrize(
    "table", [TABLE, TABLE.astype(">f4"), np.asfortranarray(TABLE.astype(int))]
)
@pytest.mark.parametrize("save", [np.save, np.savez, np.savez_compressed])
def test_it_gives_the_policy_of_the_same_table_as_text(tmp_path, save, table):
    np.savetxt(tmp_path / "q.csv", TABLE, delimiter=",")
    with (tmp_path / "q").open("wb") as file:
        save(file, table)
    assert load_policy(tmp_path / "q") == load_policy(tmp_path / "q.csv")


@pytest.mark.parametrize(
    ("save", "complaint"),
    [
        (lambda file: np.save(file, TABLE.T), "transposed"),
        (lambda file: np.save(file, TABLE.ravel()), "not a table of numbers"),
        (lambda file: np.save(file, TABLE * np.nan), "not finite"),
        (lambda file: np.save(file, {"q": TABLE}), "pickled"),
        (lambda file: pickle.dump(TABLE, file), "pickled"),
        (lambda file: np.savez(file, TABLE, TABLE), "2 arrays"),
    ],
)
def test_any_other_array_is_explained(tmp_path, save, complaint):
    with (tmp_path / "q.npy").open("wb") as file:
        save(file)
    with pytest.raises(InputError, match=complaint):
        load_policy(tmp_path / "q.npy")
