"""The dashboard in a window of its own."""

from PyQt5.QtCore import QTimer
from PyQt5.QtWidgets import QApplication

from cairn.client.listener import own_context
from cairn.dashboard.feed import Feed
from cairn.dashboard.widgets.window import Dashboard
from cairn.nodes.process import give_way
from cairn.nodes.signals import Interruption

_SIZE = 1360, 840


def show(namespace: str) -> None:
    """Until the window is closed or the process is interrupted."""
    give_way()
    stopping = Interruption()
    application = QApplication(["cairn"])
    context = own_context()
    dashboard = Dashboard(Feed(context, namespace))
    dashboard.resize(*_SIZE)
    dashboard.show()
    watch = QTimer()
    watch.timeout.connect(lambda: stopping and application.quit())
    watch.start(200)
    application.exec()
    dashboard.shut_down()
    context.shutdown()
