import pytest
from transcripts import install


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """An install of the build, for the command `weft` and for projects outside the tree."""
    return install(tmp_path_factory.mktemp("prefix"))
