"""Qt's enumerations, whose types PyQt5's stubs give only in comments that mypy does not read."""

from typing import Any

from PyQt5 import QtCore

Qt: Any = QtCore.Qt
