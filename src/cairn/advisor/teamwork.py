"""Reads the model's answer for a team: tasks, and what each must wait for."""

import textwrap
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from cairn.advisor.answers import Advice, DraftTask, parsed, read_answer, read_steps
from cairn.advisor.shapes import MAX_TITLE
from cairn.advisor.vetting import refuse, vet
from cairn.game.game import Game
from cairn.vocabulary.calls import SkillCall
from cairn.vocabulary.plans import PlannedTask, PlanRequest


def read_tasks(game: Game, request: PlanRequest, text: str) -> Advice:
    """A model that answers as for one bot is taken at its word."""
    advice, drafts = read_answer(game, text), _in_order(parsed(text).tasks)
    if drafts and advice.steps:
        refuse("it has steps outside its tasks")
    vet(game, request, advice.steps)
    places = {draft.name: place for place, draft in enumerate(drafts)}
    tasks = []
    for draft in drafts:
        steps = read_steps(game, draft.steps)
        vet(game, request, steps)
        title = textwrap.shorten(draft.name, MAX_TITLE, placeholder="...")
        after = tuple(sorted({places[name] for name in draft.after}))
        calls = tuple(map(SkillCall.of, steps))
        tasks.append(PlannedTask(title, calls, after, _bot_of(draft, request.team), draft.bots))
    return advice._replace(tasks=tuple(tasks))


def _in_order(drafts: Sequence[DraftTask]) -> list[DraftTask]:
    """Each after all that it waits for."""
    named = {draft.name: draft for draft in drafts}
    if len(named) < len(drafts):
        refuse("two tasks have one name")
    for draft in drafts:
        if not draft.steps:
            refuse(f"the task {draft.name!r} has no steps")
        if unknown := [name for name in draft.after if name not in named]:
            refuse(f"{draft.name!r} comes after {unknown[0]!r}, and no task has that name")
    sorter = TopologicalSorter(dict.fromkeys(named, ()))
    for draft in drafts:
        sorter.add(draft.name, *draft.after)
    try:
        return [named[name] for name in sorter.static_order()]
    except CycleError as cycle:
        refuse(f"its tasks wait for each other ({' before '.join(cycle.args[1])})")


def _bot_of(draft: DraftTask, team: Sequence[str]) -> str:
    names = {name.lower(): name for name in team} | {"": ""}
    if draft.bot.lower() not in names:
        refuse(f"the team has no bot called {draft.bot[:MAX_TITLE]!r}")
    if not 1 <= draft.bots <= (1 if draft.bot else len(team)):
        refuse(f"{draft.name!r} cannot have {draft.bots} bots")
    return names[draft.bot.lower()]
