import ast
import json
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from PyQt5.QtCore import QObject

from cairn.cli.main import main
from cairn.client.listener import own_context
from cairn.dashboard.widgets.window import Dashboard

ROOT = Path(__file__).parents[2]


def test_the_perspective_leads_rqt_to_the_dashboard(application, monkeypatch):
    """By rqt's own way: the package's export, the plugin's class, a context."""
    export = ElementTree.parse(ROOT / "package.xml").find("export/rqt_gui").get("plugin")
    manifest = ElementTree.parse(export.replace("${prefix}", str(ROOT))).find("class")
    perspective = json.loads((ROOT / "config/cairn.perspective").read_text())
    running = perspective["groups"]["pluginmanager"]["keys"]["running-plugins"]["repr"]
    assert list(ast.literal_eval(running)) == [f"cairn/{manifest.get('name')}"]

    class Context(QObject):
        node = SimpleNamespace(context=own_context())
        add_widget = (widgets := []).append

        def serial_number(self):
            return 1

    monkeypatch.setitem(sys.modules, "rqt_gui_py.plugin", SimpleNamespace(Plugin=QObject))
    module, _, name = manifest.get("type").rpartition(".")
    plugin = getattr(import_module(module), name)(context := Context())
    assert [type(each) for each in context.widgets] == [Dashboard]
    plugin.shutdown_plugin()
    context.node.context.shutdown()


def test_without_qt_the_command_names_the_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "PyQt5.QtWidgets", None)
    assert main(["dashboard"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "[dashboard]" in line


@pytest.mark.parametrize(
    ("arguments", "complaint"), [([], "needs a screen"), (["--namespace", "a b"], "no namespace")]
)
def test_the_command_explains_what_it_lacks(monkeypatch, capsys, arguments, complaint):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert main(["dashboard", *arguments]) == 2
    assert complaint in capsys.readouterr().err
