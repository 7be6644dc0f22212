"""Arrays of large whole numbers, against Python's own."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from casino_math.solver.sums import Sums

sized = st.integers(0, 130).flatmap(lambda bits: st.integers(-(2**bits), 2**bits))
rows = st.lists(sized, min_size=3, max_size=3).map(lambda numbers: np.array(numbers, object))
factors = st.integers(0, 90).flatmap(lambda bits: st.integers(1, 2**bits))


@given(rows, factors, rows, factors)
def test_products_sums_and_comparisons(first, factor, second, other):
    mine, theirs = Sums.of(first).times(factor), Sums.of(second).times(other)
    first, second = first * factor, second * other
    assert mine.summed(np.cumsum, 3).exact().tolist() == np.cumsum(first).tolist()
    above, equal = mine.against(theirs)
    assert (above.tolist(), equal.tolist()) == (
        (first > second).tolist(),
        (first == second).tolist(),
    )
    assert mine.replaced(~above, theirs).exact().tolist() == np.maximum(first, second).tolist()
    assert mine.against(Sums.of(first))[1].all()
    assert np.allclose(mine.rough(), first.astype(float), rtol=1e-12, atol=0)
