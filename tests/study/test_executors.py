import time
from concurrent.futures import CancelledError

from casino_math.workers import all_cores

from helpers import long_work


def test_leaving_the_pool_stops_work_that_is_under_way():
    with all_cores() as executor:
        work = executor.submit(long_work)
        while not (work.running() or work.done()):
            time.sleep(0.01)
    assert isinstance(work.exception(), CancelledError)
