"""A bot's state in the words and rows that the panels show."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from cairn.dashboard.rows import Row, Tone, clock, spoken
from cairn.dashboard.state import BotState
from cairn.game.colours import block_colours
from cairn.game.game import Game
from cairn.game.geometry import TICKS_PER_SECOND
from cairn.game.inventory import ARMOUR, HOTBAR, HOTBAR_FIRST, OFFHAND
from cairn.world.description import counted

LATENCY_TICKS = 15 * TICKS_PER_SECOND

_DAY_TICKS = 24_000
_DAWN_MINUTES = 6 * 60
_MADE_OF = {
    "wooden": "oak_planks",
    "stick": "oak_planks",
    "golden": "gold_block",
    "charcoal": "coal_block",
    "leather": "dirt",
}
_FOOD = "#d9905a"
_OTHER = "#5d6779"


class Verdict(NamedTuple):
    headline: str
    detail: str
    tone: Tone


def connection(state: BotState) -> tuple[str, Tone]:
    if state.playback is not None:
        return "REPLAY", Tone.MODEL
    if state.percept.ended or state.status.ended:
        return "LEFT THE SERVER", Tone.WARNING
    if state.is_silent:
        return ("SILENT", Tone.BAD) if state.percept.tick else ("WAITING", Tone.DIM)
    return "LIVE", Tone.GOOD


def whereabouts(state: BotState) -> str:
    percept, realm = state.percept, state.percept.realm
    if not realm.version:
        return ""
    minutes = _DAWN_MINUTES + realm.time_of_day * 24 * 60 // _DAY_TICKS
    parts = (
        percept.name,
        "{} {} {}".format(*percept.body.block),
        spoken(realm.dimension),
        spoken(realm.biome),
        f"{minutes // 60 % 24:02}:{minutes % 60:02}",
        "thunder" if realm.thundering else "rain" * realm.raining,
        realm.difficulty,
        realm.version,
    )
    return "  ·  ".join(filter(None, parts))


def condition(state: BotState) -> str:
    body = state.percept.body
    signs = {
        "on fire": body.on_fire,
        "in lava": body.in_lava,
        "under water": body.head_in_water,
        "freezing": body.frozen,
        "asleep": body.sleeping,
        counted(body.deaths, "death"): body.deaths,
    }
    effects = (f"{spoken(each.name)} {each.level}" for each in body.effects)
    return ", ".join((*(sign for sign, holds in signs.items() if holds), *effects))


def safety(state: BotState) -> Verdict:
    now = state.safety
    if now.stopped:
        return Verdict("Emergency stop", "The bot stands still, with no reflexes.", Tone.BAD)
    if ended := state.percept.ended or state.status.ended:
        return Verdict("Left the server", ended, Tone.WARNING)
    if state.is_silent and state.playback is None:
        return Verdict("Unknown", "Nothing is heard from the bot.", Tone.DIM)
    if not now.active:
        return Verdict("Inactive", "The bot stands still, with no reflexes.", Tone.WARNING)
    if now.reflex:
        return Verdict(spoken(now.reflex).capitalize(), now.cause, Tone.WARNING)
    if now.pause:
        return Verdict(spoken(now.pause).capitalize(), "The skill stands by.", Tone.WARNING)
    return Verdict("All clear", "No reflex has the controls.", Tone.GOOD)


def goal(state: BotState) -> Verdict:
    status = state.status
    headline = status.goal or "No goal"
    if status.paused:
        return Verdict(headline, f"Paused: {status.paused}", Tone.PLAIN)
    return Verdict(headline, status.step, Tone.PLAIN if status.goal else Tone.DIM)


def plan(state: BotState) -> list[Row]:
    done = state.status.plan_done
    return [
        Row(("✓", step), Tone.DIM)
        if number < done
        else Row(("▶", step), Tone.BUSY)
        if number == done
        else Row(("·", step))
        for number, step in enumerate(state.status.plan)
    ]


def queue(state: BotState) -> list[Row]:
    return [Row((str(number), each)) for number, each in enumerate(state.status.waiting, 1)]


def inventory(state: BotState) -> list[Row]:
    """What is held or worn, then each tool with what is left of it, then the rest in totals."""
    if (view := state.view) is None:
        return []
    slots, game = state.percept.inventory, view.game
    uses = {HOTBAR[state.percept.held]: "in hand", OFFHAND: "off hand"}
    uses |= dict.fromkeys(ARMOUR, "worn")
    rows: list[Row] = []
    rest: Counter[str] = Counter()
    for slot in dict.fromkeys((*uses, *HOTBAR_FIRST)):
        item, count = slots.items[slot], slots.counts[slot]
        life = game.items[item].durability if item in game.items else 0
        if count and (life or slot in uses):
            amount = f"{1 - slots.wear[slot] / life:.0%}" if life else str(count)
            cells = spoken(item), uses.get(slot, ""), amount
            rows.append(Row(cells, Tone.BUSY if slot in uses else Tone.PLAIN, _swatch(game, item)))
        elif count:
            rest[item] += count
    for item, count in rest.most_common():
        rows.append(Row((spoken(item), "", str(count)), swatch=_swatch(game, item)))
    return rows


def _swatch(game: Game, item: str) -> str:
    """The colour of its block, or of what it is made of."""
    stuff = item.removeprefix("raw_").partition("_")[0]
    for block in (item, _MADE_OF.get(stuff, ""), f"{stuff}_ore", stuff):
        if block in game.blocks:
            red, green, blue, seen = block_colours(game.blocks)[game.blocks.state(block)]
            return f"#{red:02x}{green:02x}{blue:02x}" if seen else _OTHER
    return _FOOD if item in game.items and game.items[item].food else _OTHER


def latency(state: BotState) -> str:
    seconds = [each.answered_in for each in state.recent(LATENCY_TICKS)]
    answered = [1000 * each for each in seconds if math.isfinite(each)]
    missed = len(seconds) - len(answered)
    if not answered:
        return f"{missed} missed" if missed else ""
    median, worst = np.percentile(answered, (50, 99))
    return f"p50 {median:.1f}, p99 {worst:.1f} ms, {missed} missed"


def spend(state: BotState) -> Verdict:
    status, last = state.status, state.exchange
    calls = counted(status.llm_calls, "call")
    headline = f"${status.cost_usd:.4f} in {calls}"
    if not (status.llm_calls and last.model):
        return Verdict(headline, "" if status.llm_calls else "No goal has needed it.", Tone.PLAIN)
    detail = (
        last.fault.rstrip(".")
        or f"{last.prompt_tokens + last.answer_tokens} tokens, {last.seconds:.1f} s"
    )
    if last.ceiling_usd:
        share = last.spent_usd / last.ceiling_usd
        detail += f". {share:.0%} of the ${last.ceiling_usd:g} ceiling is spent."
    return Verdict(headline, f"{last.model}: {detail}", Tone.WARNING if last.fault else Tone.PLAIN)


def events(state: BotState) -> list[Row]:
    return [
        Row((clock(each.tick), each.kind, each.text), each.tone)
        for each in state.timeline.entries(state.percept.tick or math.inf)
    ]
