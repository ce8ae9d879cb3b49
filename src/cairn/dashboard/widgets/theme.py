"""One dark look, whatever the desktop's or rqt's."""

from PyQt5.QtGui import QColor

from cairn.dashboard.rows import Tone

BACKGROUND = "#12151b"
CARD = "#1b2029"
TRACK = "#2a313d"

STYLE = f"""
QWidget {{ color: {Tone.PLAIN.value}; font-size: 12px; }}
#dashboard {{ background: {BACKGROUND}; }}
#card {{ background: {CARD}; border-radius: 6px; }}
#title {{ color: {Tone.DIM.value}; font-size: 10px; font-weight: bold; }}
#headline {{ font-size: 15px; font-weight: bold; }}
#badge {{ font-size: 11px; font-weight: bold; }}
QSplitter::handle {{ background: transparent; }}
QTreeView, QScrollArea, #viewport {{ background: transparent; border: none; }}
QTreeView::item {{ padding: 1px 6px 1px 0; }}
QComboBox {{ background: {TRACK}; padding: 5px 9px; }}
QLineEdit, QPushButton {{
    background: {TRACK}; border: 1px solid #39424f; border-radius: 4px; padding: 5px 9px;
}}
QLineEdit:focus, QPushButton:hover {{ border-color: {Tone.BUSY.value}; }}
QPushButton:checked {{ background: #27476e; border-color: {Tone.BUSY.value}; }}
QComboBox QAbstractItemView {{ background: {TRACK}; selection-background-color: #27476e; }}
#small {{ padding: 2px 8px; font-size: 11px; }}
#stop {{ background: #d1302c; border: none; color: white; font-weight: bold; padding: 9px 22px; }}
#stop:hover {{ background: #ea403b; }}
#stop:disabled, QPushButton:disabled, QLineEdit:disabled {{ background: #222833; color: #5d6779; }}
QSlider::groove {{ background: {TRACK}; height: 6px; border-radius: 3px; }}
QSlider::sub-page {{ background: {Tone.MODEL.value}; border-radius: 3px; }}
QSlider::handle {{ background: white; width: 14px; margin: -4px 0; border-radius: 7px; }}
QScrollBar:vertical {{ background: {CARD}; width: 8px; }}
QScrollBar:horizontal {{ background: {CARD}; height: 8px; }}
QScrollBar::handle {{ background: #39424f; border-radius: 4px; min-height: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; width: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QToolTip {{ background: {TRACK}; border: none; }}
"""


def colour(name: str | Tone, alpha: int = 255) -> QColor:
    made = QColor(name.value if isinstance(name, Tone) else name)
    made.setAlpha(alpha)
    return made
