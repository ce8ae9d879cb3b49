"""The cards that only show things."""

from functools import partial

from PyQt5.QtWidgets import QButtonGroup

from cairn.dashboard import readings
from cairn.dashboard.readings import Verdict
from cairn.dashboard.rows import Tone, clock
from cairn.dashboard.state import BotState
from cairn.dashboard.widgets.charts import Lanes, LatencyChart
from cairn.dashboard.widgets.map_view import Layer, MapView
from cairn.dashboard.widgets.parts import Card, Meter, Table, Text, button
from cairn.game.geometry import TICKS_PER_SECOND
from cairn.game.inventory import CARRIED
from cairn.world.percept import BodyState

_FULL = BodyState()
_MOST_ROWS = 8


class Panel(Card):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.aside = Text()
        self.heading.addWidget(self.aside)

    def put(self, state: BotState) -> None:
        raise NotImplementedError


class Vitals(Panel):
    def __init__(self) -> None:
        super().__init__("Vitals")
        self.health, self.food, self.air = Meter(Tone.BAD.value), Meter("#e0a050"), Meter("#58c4ff")
        self.condition = Text(lines=2)
        for widget in (self.health, self.food, self.air, self.condition):
            self.body.addWidget(widget)

    def put(self, state: BotState) -> None:
        body, is_known = state.percept.body, bool(state.percept.realm.version)
        extra = f" +{body.absorption:.0f}" * (body.absorption > 0)
        for meter, label, share, figure in (
            (self.health, "Health", body.health / _FULL.health, f"{body.health:.3g}{extra} / 20"),
            (self.food, "Food", body.food / _FULL.food, f"{body.food} / 20"),
            (self.air, "Air", body.air / _FULL.air, f"{max(body.air, 0) // TICKS_PER_SECOND} s"),
        ):
            meter.put(label, share * is_known, figure * is_known)
        self.condition.put(readings.condition(state), Tone.WARNING)


class Statement(Panel):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.headline, self.detail = Text("headline", lines=2), Text(lines=3)
        self.body.addWidget(self.headline)
        self.body.addWidget(self.detail)

    def say(self, verdict: Verdict, detail_tone: Tone = Tone.DIM) -> None:
        self.headline.put(verdict.headline, verdict.tone)
        self.detail.put(verdict.detail, detail_tone)


class Reflex(Statement):
    def __init__(self) -> None:
        super().__init__("Reflex")

    def put(self, state: BotState) -> None:
        self.say(readings.safety(state), Tone.PLAIN if state.safety.reflex else Tone.DIM)


class Spend(Statement):
    def __init__(self) -> None:
        super().__init__("Model spend")

    def put(self, state: BotState) -> None:
        self.say(readings.spend(state))


class Goal(Statement):
    def __init__(self) -> None:
        super().__init__("Goal")
        self.progress = Meter(Tone.BUSY.value)
        self.plan, self.queue = Table(24, 0), Table(24, 0)
        self.body.addWidget(self.progress)
        for title, table in (("PLAN", self.plan), ("QUEUE", self.queue)):
            self.body.addSpacing(4)
            self.body.addWidget(Text("title", text=title))
            self.body.addWidget(table, 1)

    def put(self, state: BotState) -> None:
        status = state.status
        self.say(readings.goal(state), Tone.WARNING if status.paused else Tone.BUSY)
        took = clock(int(status.game_seconds * TICKS_PER_SECOND))
        self.aside.put(f"{status.origin}  ·  {took}" if status.goal else "", Tone.DIM)
        figure = f"{status.done} / {status.total}" if status.total else ""
        self.progress.put(status.note, status.done / max(status.total, 1), figure)
        self.plan.put(readings.plan(state))
        self.queue.put(readings.queue(state))
        for table in (self.plan, self.queue):
            self.body.setStretchFactor(table, min(max(len(table.rows), 1), _MOST_ROWS))


class Inventory(Panel):
    def __init__(self) -> None:
        super().__init__("Inventory")
        self.table = Table(0, 62, 48, figures=2)
        self.body.addWidget(self.table, 1)

    def put(self, state: BotState) -> None:
        used = sum(bool(state.percept.inventory.counts[slot]) for slot in CARRIED)
        self.aside.put(f"{used} / {len(CARRIED)} slots", Tone.DIM)
        self.table.put(readings.inventory(state))


class Latency(Panel):
    def __init__(self) -> None:
        super().__init__("Tick latency")
        self.chart, self.figures = LatencyChart(58), Text(lines=1)
        self.body.addWidget(self.chart)
        self.body.addWidget(self.figures)

    def put(self, state: BotState) -> None:
        self.chart.put(state)
        self.figures.put(readings.latency(state))


class History(Panel):
    def __init__(self) -> None:
        super().__init__("Timeline")
        self.lanes, self.table = Lanes(), Table(62, 110, 0)
        self.body.addWidget(self.lanes)
        self.body.addWidget(self.table, 1)

    def put(self, state: BotState) -> None:
        self.lanes.put(state)
        self.table.put(readings.events(state))


class Map(Panel):
    def __init__(self) -> None:
        super().__init__("Map")
        self.view = MapView()
        self.notice = ""
        self.layers = {layer: button(layer.value, "small") for layer in Layer}
        group = QButtonGroup(self)
        self.heading.addSpacing(8)
        for layer, choice in self.layers.items():
            choice.setCheckable(True)
            choice.setChecked(layer is self.view.layer)
            choice.clicked.connect(partial(self._show_layer, layer))
            group.addButton(choice)
            self.heading.addWidget(choice)
        self.heading.addSpacing(8)
        for sign, steps in (("\N{MINUS SIGN}", -1), ("+", 1)):
            zoom = button(sign, "small")
            zoom.clicked.connect(partial(self.view.zoom, steps))
            self.heading.addWidget(zoom)
        self.body.addWidget(self.view, 1)

    def _show_layer(self, layer: Layer) -> None:
        self.view.layer = layer

    def put(self, state: BotState) -> None:
        self.view.put(state, self.notice)
        depth = self.view.level
        self.aside.put("" if depth is None else f"slice at y = {depth}", Tone.DIM)
