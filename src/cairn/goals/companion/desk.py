"""Where every message goes, from chat, `cairn do` or the Python API: the cheapest reader first."""

import logging
from contextlib import suppress
from functools import partial

from cairn.chat.understanding import understand
from cairn.goals.companion import landmarks
from cairn.goals.companion.reports import report
from cairn.goals.companion.rulebook import Rulebook
from cairn.goals.consulting import addressee
from cairn.goals.course import Course
from cairn.goals.dispatch import Surroundings
from cairn.goals.mission import Hold, Mission, Origin
from cairn.goals.queue import GoalQueue
from cairn.vocabulary import intents
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.intents import Intent, Topic
from cairn.vocabulary.skills import Goto, Skill
from cairn.world.view import View

MAX_GOALS = 64
_QUIET_TICKS = 1200
_STAYING_TICKS = 300
"""When it has been called, it stays this long before it goes back to work."""

_log = logging.getLogger(__name__)


class Desk:
    def __init__(self, surroundings: Surroundings, queue: GoalQueue, rulebook: Rulebook) -> None:
        self.quiet_until = 0
        """After a stop, it starts nothing unasked before this tick."""
        self._surroundings = surroundings
        self._queue = queue
        self._rulebook = rulebook

    def receive(self, mission: Mission, view: View) -> None:
        """Queues the mission, or does what it asks and ends it with the reply."""
        speaker = addressee(mission, self._surroundings)
        try:
            intent = self._read(mission.goal, view, speaker)
            if intent is None or isinstance(intent, intents.Do | intents.AddGoal):
                self._enqueue(mission, intent)
            else:
                self._queue.end(mission, Code.NONE, self._obey(intent, view, speaker))
        except InputError as error:
            self._queue.end(mission, Code.BAD_INPUT, str(error))
        except Exception as error:
            # No line of chat may end the run.
            _log.exception("%r could not be read", mission.goal)
            self._queue.end(mission, Code.INTERNAL, f"a fault in the executive: {error!r}")

    def warm_up(self, view: View) -> None:
        """The first sentence takes four ticks to read, and an urgent word may be right behind."""
        with suppress(InputError):
            self._read("please fetch a speling mistake", view, "")

    def keep_quiet(self) -> None:
        self.quiet_until = self._surroundings.tick + _QUIET_TICKS

    def stay_a_while(self, mission: Mission) -> None:
        """A call has been answered."""
        if mission.urgent and isinstance(mission.course.steps[-1], Goto):
            until = self._surroundings.tick + _STAYING_TICKS
            self._queue.hold(Hold("I was called", lambda: self._surroundings.tick >= until))

    def _read(self, goal: str | Skill, view: View, speaker: str) -> Intent | None:
        if isinstance(goal, Skill):
            return intents.Do((goal,))
        config = self._surroundings.config
        read = partial(understand, goal, view.game, speaker, view.percept.name)
        if config.planner.grammar or goal.lstrip().startswith("!"):
            return read()
        with suppress(InputError):
            match intent := read():
                case intents.Stop() | intents.Pause() | intents.Do(urgent=True):
                    return intent
        return None

    def _enqueue(self, mission: Mission, intent: intents.Do | intents.AddGoal | None) -> None:
        if isinstance(intent, intents.Do):
            mission.course, mission.urgent = Course(list(intent.steps)), intent.urgent
        elif intent:
            mission.goal = intent.words
        else:
            mission.thinking = True
        if len(self._queue.goals) >= MAX_GOALS and not mission.urgent:
            raise InputError(f"There are {MAX_GOALS} goals in the queue already.")
        self._take_over_restored(mission)
        if not mission.thinking:
            self.quiet_until = 0
        self._queue.add(mission)
        if mission.speaker and not (mission.thinking or mission.needs_no_turn):
            ahead = [each for each in self._queue.goals if not each.hold].index(mission)
            reply = f"OK, that is number {ahead + 1} on my list." if ahead else "OK."
            self._surroundings.voice.say(reply)

    def _take_over_restored(self, mission: Mission) -> None:
        """The same `cairn run GOAL` after a crash means that goal, and not a second one."""
        for old in self._queue.goals:
            if old.restored and not (old.speaker or mission.speaker) and old.goal == mission.goal:
                mission.course, mission.resume, mission.thinking = old.course, old.resume, False
                self._queue.end(old, Code.CANCELLED, "sent again")
                return

    def _obey(self, intent: Intent, view: View, speaker: str) -> str:
        match intent:
            case intents.Stop():
                self.keep_quiet()
                for mission in list(self._queue.missions):
                    self._queue.end(mission, Code.CANCELLED, "told to stop")
                return "Stopped."
            case intents.Pause():
                return self._pause()
            case intents.GoOn():
                return self._go_on()
            case intents.EndGoal(number):
                return self._end_goals(number)
            case intents.AddRule(rule):
                return self._rulebook.add(rule, view)
            case intents.EndRule(number):
                return self._rulebook.remove(number)
            case intents.Show(Topic.GOALS):
                return self._list_goals()
            case intents.Show(Topic.RULES):
                return self._rulebook.in_words()
            case intents.Show():
                return report(intent, view, self._surroundings.memory)
            case intents.Reply(text):
                return text
        memory = self._surroundings.memory
        mishaps = memory.database.mishaps
        reply = landmarks.note(intent, view, memory, speaker)
        if memory.database.mishaps > mishaps:
            raise InputError(f"I cannot change my memory file: {memory.database.trouble}.")
        return reply

    def _pause(self) -> str:
        self.keep_quiet()
        for mission in list(self._queue.missions):
            if mission.origin != Origin.USER or mission.urgent or mission.is_endless:
                self._queue.end(mission, Code.CANCELLED, "told to wait")
            elif not mission.needs_no_turn and not (mission.hold and mission.hold.is_wary):
                mission.hold = Hold("I was told to wait")
        if any(mission.hold for mission in self._queue.missions):
            return 'I am waiting; say "go on" or "stop".'
        return "OK."

    def _go_on(self) -> str:
        self.quiet_until = 0
        held = [mission for mission in self._queue.missions if mission.hold]
        for mission in held:
            mission.hold = None
        if held:
            self._queue.drop_unasked()
        if self._surroundings.safety.stopped:
            return "The emergency stop is held, and chat cannot release it."
        return "Going on." if held else "Nothing is paused."

    def _end_goals(self, number: int) -> str:
        goals = self._queue.goals
        if not goals:
            return "I have no goals."
        if not 0 <= number <= len(goals):
            raise InputError(f"There is no goal {number}; I have {len(goals)}.")
        for mission in goals[number - 1 : number] if number else goals:
            self._queue.end(mission, Code.CANCELLED, "told to end it")
        return f"Dropped: {goals[number - 1].goal}." if number else "I have dropped all my goals."

    def _list_goals(self) -> str:
        current = self._queue.current
        lines = [
            f"{number}. {each.goal}" + (f" (paused: {each.hold.reason})" if each.hold else "")
            for number, each in enumerate(self._queue.goals, 1)
        ]
        listing = f"My goals: {'; '.join(lines)}." if lines else "I have no goals."
        if current is not None and current.origin in (Origin.RULE, Origin.UPKEEP):
            return f"Right now: {current.goal}. {listing}"
        if current is not None and current.progress.total:
            progress = current.progress
            return f"{listing} Right now: {current.step}, {progress.done} of {progress.total}."
        return listing
