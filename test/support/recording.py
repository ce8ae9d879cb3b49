"""A run of the bot in one process, recorded as the recorder node would."""

from contextlib import contextmanager

from cairn.nodes.recorder_node import encode
from cairn.recording.recorder import FILE_TICKS, Recorder
from cairn.recording.topics import Entry
from cairn.recording.writing import BagWriter
from cairn.reflexes.journal import JournalledSafety
from support.bot import trial

START = 1_700_000_000 * 10**9
TICK = 50_000_000


class _Tapped(JournalledSafety):
    def __init__(self, mirror, config, record):
        super().__init__(mirror, config, record)
        self.record, self.shown = record, None
        self.lose_requests = False

    def perceive(self):
        self.record(self._mirror.latest)
        super().perceive()

    def request(self, request):
        self.record(request)
        if not self.lose_requests:
            super().request(request)

    def answer(self):
        answer = super().answer()
        self.record(answer[0])
        if self.status != self.shown:
            self.shown = self.status
            self.record(self.status)
        self.turn_page_if_due()
        return answer


@contextmanager
def recorded(folder, file_ticks=FILE_TICKS):
    """A trial on the flat world. Its ticks are 50 ms apart in the bag."""
    folder.mkdir()
    writer = BagWriter(folder, "/cairn")
    recorder = Recorder(writer, encode, file_ticks)
    bots = []

    def record(value):
        bot = bots[0]
        latest = bot.mirror.latest
        recorder.add(
            Entry(START + TICK * (latest.tick if latest else 0), type(value), encode(value))
        )
        while request := recorder.mirror.wanted():
            recorder.mirror.restore(request, bot._snapshots.answer(request, latest))
        if value is latest and latest.tick % 20 == 0:
            writer.flush()

    def tap(bot):
        bots.append(bot)
        bot.safety = _Tapped(bot.mirror, bot.safety.config, record)
        bot.safety.set_active(True)
        bot.executive.surroundings.chronicle.listener = record

    with trial(tap=tap, sim__difficulty="normal", companion__upkeep=False) as made:
        yield made
        made.bot.safety.turn_page()
        made.bot.executive.surroundings.chronicle.listener = lambda _: None
    writer.end_file()
