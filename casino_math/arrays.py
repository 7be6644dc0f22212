"""Array types by their elements. The docstring of whatever uses one says what its axes are."""

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.signedinteger]
Booleans = NDArray[np.bool_]
Floats = NDArray[np.float64]
Bytes = NDArray[np.uint8]
BigIntegers = NDArray[np.object_]
"""Python's own integers, which cannot overflow."""
