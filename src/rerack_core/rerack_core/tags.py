"""The ArUco tags that a block may carry: ids 1 to 9 of OpenCV's DICT_4X4_50."""

import numpy as np
from numpy.typing import NDArray

CELLS = 6  # along a side, with the black border

# Rows from the top; 1 is white. Listed, as OpenCV 4.5 has its aruco module only in some builds.
_CODES = {
    1: "0000 1111 1001 1010",
    2: "0011 0011 0010 1101",
    3: "1001 1001 0100 0110",
    4: "0101 0100 1001 1110",
    5: "0111 1001 1100 1101",
    6: "1001 1110 0010 1110",
    7: "1100 0100 1111 0010",
    8: "1111 1110 1101 1010",
    9: "1100 1111 0101 0110",
}


def tag_cells(label: int) -> NDArray[np.bool_]:
    """CELLS x CELLS, true where the tag is white."""
    return np.pad([[bit == "1" for bit in row] for row in _CODES[label].split()], 1)
