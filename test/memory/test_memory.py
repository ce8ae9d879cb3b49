import signal
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from cairn.config.loading import load_config
from cairn.memory.memory import Memory, memory_file
from cairn.vocabulary.codes import InputError


def test_what_was_written_survives_kill_9(tmp_path):
    file = tmp_path / "bot.sqlite"
    script = (
        "import os, sys, pathlib; from cairn.memory.memory import Memory;"
        "memory = Memory(pathlib.Path(sys.argv[1])); memory.agenda.add('rule', '{}');"
        "memory.notes.add('fact', 'bees are nice'); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script, file]).returncode == -signal.SIGKILL
    memory = Memory(file)
    assert (memory.agenda.all("rule"), memory.notes.latest("fact")) == (
        {1: "{}"},
        ["bees are nice"],
    )
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_nodes_that_start_together_share_one_new_file(tmp_path):
    with ThreadPoolExecutor(6) as pool:
        memories = list(pool.map(Memory, [tmp_path / "bot.sqlite"] * 6))
    memories[0].places.set("The Old_Mine", "overworld", (1, 2, 3))
    assert memories[5].places.get("old mine").block == (1, 2, 3)


def test_each_server_and_bot_has_a_file_of_its_own_in_the_folder():
    def file(server, name="Cairn"):
        return memory_file(load_config(None, {"link.server": server, "link.name": name}))

    assert file("Home.lan") == file("home.lan:25565")
    assert len({file("a"), file("a:1"), file("a", "Other"), file("../../a")}) == 4
    assert file("../../a").parent == file("a").parent


@pytest.mark.parametrize(
    ("statement", "message"),
    [("PRAGMA user_version = 99", "newer Cairn"), ("CREATE TABLE mine (x)", "not one of Cairn's")],
)
def test_a_file_that_is_not_ours_to_read_is_left_as_it_is(tmp_path, statement, message):
    file = tmp_path / "other.sqlite"
    with sqlite3.connect(file) as other:
        other.execute(statement)
    before = file.read_bytes()
    with pytest.raises(InputError, match=message):
        Memory(file)
    assert file.read_bytes() == before


def test_recall_is_ranked_and_takes_any_text():
    notes = Memory().notes
    notes.add_all("episode", ["mined iron in the cave", "fished at the lake"])
    notes.add("fact", "the iron mine is behind the waterfall")
    recalled = [note.kind for note in notes.recall("Where's our iron mine, by the waterfall?", 5)]
    assert recalled == ["fact", "episode"]
    assert notes.recall('" OR * NEAR( ; DROP TABLE notes --', 5) == notes.recall("", 5) == []
    assert (notes.forget("the"), notes.forget("waterfall iron")) == (0, 1)
    assert [note.kind for note in notes.recall("iron", 5)] == ["episode"]


def test_a_summary_does_not_bring_back_what_was_forgotten():
    talk = Memory().talk
    talk.add("Alex", "a secret")
    (line,) = talk.lines()
    talk.forget()
    talk.sum_up(line.id, "Alex has a secret")
    assert talk.summary() == ""


@pytest.mark.parametrize("words", ["biscuits", ""])
def test_forgotten_words_are_gone_from_the_disk(tmp_path, words):
    memory, other_node = Memory(tmp_path / "bot.sqlite"), Memory(tmp_path / "bot.sqlite")
    memory.notes.add("fact", "my cat is biscuit")
    memory.talk.add("Alex", "biscuit is hungry")
    other_node.plans.record(other_node.plans.propose("feed biscuit", "", "[]"), True)
    memory.forget(words) if words else memory.forget_all()
    assert not any(b"biscuit" in file.read_bytes() for file in tmp_path.iterdir())


def test_what_was_only_said_can_be_forgotten_too():
    memory = Memory()
    memory.talk.add("Alex", "I live in Elm Street")
    memory.talk.add("Alex", "!forget Elm Street")
    assert memory.forget("Elm Street") and not memory.talk.lines()


@pytest.mark.parametrize(
    ("fault", "cure"),
    [("query_only = ON", "query_only = OFF"), ("max_page_count = 1", "max_page_count = 9999")],
)
def test_what_a_read_only_or_full_file_refuses_is_kept_and_written_later(tmp_path, fault, cure):
    memory, long = Memory(tmp_path / "bot.sqlite"), "word " * 9000
    memory.notes.add("fact", "bees are nice")
    file = memory.database._link
    file.execute(f"PRAGMA {fault}")
    memory.notes.add_all("fact", ["short", long])
    goal = memory.agenda.add("goal", long)
    memory.agenda.update(goal, "first")
    memory.agenda.update(goal, "second")
    memory.places.set("mine", "overworld", (1, 2, 3))
    with pytest.raises(KeyError), memory.database.transaction():
        memory.places.set("never", "overworld", (0, 0, 0))
        raise KeyError
    assert memory.database.trouble and not memory.database.catch_up()
    assert memory.places.get("mine") and memory.agenda.all("goal") == {goal: "second"}

    file.execute(f"PRAGMA {cure}")
    assert memory.database.catch_up() and not (memory.database.trouble or memory.database.mishaps)
    later = Memory(tmp_path / "bot.sqlite")
    assert set(later.notes.latest("fact")) == {"bees are nice", "short", long}
    assert later.agenda.all("goal") == {goal: "second"}
    assert [each.name for each in later.places.all()] == ["mine"]
