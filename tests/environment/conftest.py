import pytest

from evalrun.environment.scratch import scratch_folder
from tests.environment.pool import Pool


@pytest.fixture
def pool(tmp_path):
    (tmp_path / "checkout").mkdir()
    with scratch_folder() as scratch:
        made = Pool(scratch, tmp_path / "checkout")
        yield made
        made.close()
