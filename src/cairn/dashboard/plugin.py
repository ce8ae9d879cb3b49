"""The dashboard as an rqt plugin."""

from typing import Any

from rqt_gui_py.plugin import Plugin

from cairn.dashboard.feed import Feed
from cairn.dashboard.widgets.window import Dashboard


class DashboardPlugin(Plugin):  # type: ignore[misc]
    def __init__(self, context: Any) -> None:
        super().__init__(context)
        self.setObjectName("CairnDashboard")
        self.dashboard = Dashboard(Feed(context.node.context))
        if context.serial_number() > 1:
            self.dashboard.setWindowTitle(f"Cairn ({context.serial_number()})")
        context.add_widget(self.dashboard)

    def shutdown_plugin(self) -> None:
        self.dashboard.shut_down()
