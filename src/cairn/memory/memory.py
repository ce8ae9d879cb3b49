"""The whole memory, and which file holds it."""

from pathlib import Path
from urllib.parse import quote

from cairn.config.root import Config
from cairn.memory.agenda import Agenda
from cairn.memory.chests import Chests
from cairn.memory.database import Database
from cairn.memory.notes import Notes, mentioning
from cairn.memory.places import Places
from cairn.memory.plans import Plans
from cairn.memory.sightings import Sightings
from cairn.memory.sites import Sites
from cairn.memory.talk import Talk

_LEARNT = ("places", "notes", "talk", "summary", "players", "sightings", "plans")


class Memory:
    """Without a path it lasts only as long as the object."""

    def __init__(self, path: Path | None = None) -> None:
        self.database = Database(path)
        self.places = Places(self.database)
        self.chests = Chests(self.database)
        self.agenda = Agenda(self.database)
        self.notes = Notes(self.database)
        self.talk = Talk(self.database)
        self.sightings = Sightings(self.database)
        self.sites = Sites(self.database)
        self.plans = Plans(self.database)

    def forget(self, words: str) -> bool:
        """The place of that name, and all that holds `words`. False if there was none."""
        said = [self.talk.summary(), *(line.text for line in self.talk.lines()[:-1])]
        found = self.places.forget(words) + self.notes.forget(words) + self.plans.forget(words)
        # Other lines may put it in other words, and the last is the order to forget.
        self.talk.forget()
        self.database.scrub()
        return bool(found or mentioning(words, said))

    def forget_all(self) -> None:
        """All that it has learnt. Goals, rules, builds and what is off limits are orders."""
        with self.database.transaction():
            for table in _LEARNT:
                self.database.run(f"DELETE FROM {table}")
            self.chests.forget_all()
        self.database.scrub()


def memory_file(config: Config) -> Path:
    if config.memory.file:
        return Path(config.memory.file).expanduser()
    name = quote(f"{config.link.name.lower()}@{config.link.server_key}", safe="@")
    return Path(config.memory.folder).expanduser() / f"{name}.sqlite"


def open_memory(config: Config, *, lasting: bool = True) -> Memory:
    """One that need not be `lasting` is kept in a file only if the configuration names one."""
    memory = Memory(memory_file(config) if lasting or config.memory.file else None)
    for block in config.memory.usable_chests:
        memory.chests.allow("overworld", block)
    return memory
