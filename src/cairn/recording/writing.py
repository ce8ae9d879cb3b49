"""Writes a rosbag2 folder: MCAP files, and the metadata.yaml that lists them."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import yaml
from mcap.writer import Writer

from cairn.recording.definitions import definition_of, hash_of
from cairn.recording.sealing import SealedFile, reseal
from cairn.recording.topics import TOPICS, Entry, type_name

_CHUNK_BYTES = 8 << 20


@dataclass
class _Part:
    """One file."""

    name: str
    start: int
    end: int
    count: int = 0


class BagWriter:
    """After each `flush` the folder is a whole bag. After an OSError it is that of the last.

    It goes on with the bag that the folder holds, if there is one.
    """

    def __init__(self, folder: Path, namespace: str) -> None:
        self._folder = folder
        self._names = {kind: f"{namespace}/{topic.name}" for kind, topic in TOPICS.items()}
        self._parts: list[_Part] = []
        self._file: SealedFile | None = None
        self._counts: Counter[str] = Counter()
        self._time = 0
        self._take_up()
        self.taken_up_at = self._time
        """An earlier writer has written what was sent before this time."""

    def write(self, entry: Entry) -> None:
        # Readers of a file that has no index need it in order, even if the clock is set back.
        self._time = time = max(self._time, entry.time)
        if self._file is None:
            self._begin(time)
        self._mcap.add_message(self._channels[entry.kind], time, entry.data, entry.time)
        self._parts[-1].end = time
        self._parts[-1].count += 1
        self._counts[self._names[entry.kind]] += 1

    def flush(self) -> None:
        if self._file is not None:
            self._commit(self._file)
            # JSON is YAML too, and ten times as quick to write.
            self._describe(partial(json.dumps, ensure_ascii=False))

    def end_file(self) -> None:
        """Gives it its index. The next message begins another."""
        if self._file is not None:
            self.flush()
            self._mcap.finish()  # type: ignore[no-untyped-call]
            self._file.commit(ending=b"")
            self._file.close()
            self._describe(lambda document: yaml.safe_dump(document, sort_keys=False))
            self._file, self._time = None, self._time + 1

    def abandon(self) -> None:
        if self._file is not None:
            self._file.close()
            with suppress(OSError):
                if not self._file.committed:
                    (self._folder / self._parts[-1].name).unlink()
                (self._folder / "metadata.yaml.new").unlink()

    def _take_up(self) -> None:
        """An earlier writer may have been killed in the middle of a flush."""
        with suppress(FileNotFoundError):
            text = (self._folder / "metadata.yaml").read_text("utf-8")
            information = yaml.safe_load(text)["rosbag2_bagfile_information"]
            for topic in information["topics_with_message_count"]:
                self._counts[topic["topic_metadata"]["name"]] = topic["message_count"]
            for file in information["files"]:
                start = file["starting_time"]["nanoseconds_since_epoch"]
                end = start + file["duration"]["nanoseconds"]
                self._parts.append(_Part(file["path"], start, end, file["message_count"]))
            self._time = self._parts[-1].end + 1
            reseal(self._folder / self._parts[-1].name)
        (self._folder / self._next_name()).unlink(missing_ok=True)

    def _next_name(self) -> str:
        return f"{self._folder.name}_{len(self._parts)}.mcap"

    def _commit(self, file: SealedFile) -> None:
        self._mcap.flush()  # type: ignore[no-untyped-call]
        file.commit()

    def _begin(self, time: int) -> None:
        part = _Part(self._next_name(), time, time)
        self._file = SealedFile(self._folder / part.name)
        self._parts.append(part)
        self._mcap = mcap = Writer(self._file, chunk_size=_CHUNK_BYTES)
        mcap.start("ros2")
        self._commit(self._file)
        self._channels = {
            kind: mcap.register_channel(
                self._names[kind],
                "cdr",
                mcap.register_schema(type_name(kind), "ros2msg", definition_of(kind).encode()),
                {"offered_qos_profiles": _qos(topic.kept), "topic_type_hash": hash_of(kind)},
            )
            for kind, topic in TOPICS.items()
        }

    def _describe(self, dump: Callable[[object], str]) -> None:
        topics = [
            {
                "topic_metadata": {
                    "name": self._names[kind],
                    "type": type_name(kind),
                    "serialization_format": "cdr",
                    "offered_qos_profiles": _qos(topic.kept),
                    "type_description_hash": hash_of(kind),
                },
                "message_count": self._counts[self._names[kind]],
            }
            for kind, topic in TOPICS.items()
        ]
        information = {
            "version": 8,
            "storage_identifier": "mcap",
            **_extent(_Part("", self._parts[0].start, self._parts[-1].end, self._counts.total())),
            "topics_with_message_count": topics,
            "compression_format": "",
            "compression_mode": "",
            "relative_file_paths": [part.name for part in self._parts],
            "files": [{"path": part.name, **_extent(part)} for part in self._parts],
            "custom_data": None,
            "ros_distro": "jazzy",
        }
        document = {"rosbag2_bagfile_information": information}
        draft = self._folder / "metadata.yaml.new"
        draft.write_text(dump(document), "utf-8")
        draft.replace(self._folder / "metadata.yaml")


def _extent(part: _Part) -> dict[str, object]:
    return {
        "starting_time": {"nanoseconds_since_epoch": part.start},
        "duration": {"nanoseconds": part.end - part.start},
        "message_count": part.count,
    }


@cache
def _qos(kept: int) -> str:
    """Reliable, and transient local if messages are kept, in rmw's numbers."""
    profile: dict[str, object] = {"history": 1, "depth": kept or 200, "reliability": 1}
    profile |= {"durability": 1 if kept else 2, "liveliness": 1}
    for limit in ("deadline", "lifespan", "liveliness_lease_duration"):
        profile[limit] = {"sec": 9223372036, "nsec": 854775807}
    return yaml.safe_dump([profile | {"avoid_ros_namespace_conventions": False}], sort_keys=False)
