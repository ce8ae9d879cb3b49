import pytest


@pytest.fixture(autouse=True, scope="session")
def home(tmp_path_factory):
    """Memory files, login tokens and ROS logs go under the home folder: not the user's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(folder := tmp_path_factory.mktemp("home")))
        yield folder
