"""The array types that the inner loops share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# NumPy 1.21 cannot subscript np.floating and np.integer, so only the names tell these apart.
Floats = NDArray[Any]
Integers = NDArray[Any]
Flag = bool | np.bool_  # compiled code passes the latter, as a literal would be compiled for anew
