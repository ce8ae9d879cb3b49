import pytest


@pytest.fixture(scope="session")
def application():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QT_QPA_PLATFORM", "offscreen")
        from PyQt5.QtWidgets import QApplication

        yield QApplication.instance() or QApplication(["test"])
