"""A bot's status in words that are safe for a terminal."""

from cairn.codec.text import one_line
from cairn.game.geometry import block_of
from cairn.vocabulary.missions import Status
from cairn.world.description import counted, listed

_LONGEST_ROW = 4096


def whereabouts(status: Status) -> str:
    x, y, z = block_of(status.position)
    return f"health {status.health:.0f}/20, food {status.food}/20, at {x} {y} {z}"


def hindrance_of(status: Status) -> str:
    away = status.away and f"rejoining: {status.away}"
    return away or status.reflex or (status.paused and f"paused: {status.paused}")


def described(namespace: str, status: Status) -> str:
    """A row for each thing that there is to say."""
    presence = "in the world" if status.in_world else "not in the world"
    progress = f" ({status.done}/{status.total})" * bool(status.total)
    spent = f"{counted(status.llm_calls, 'call')}, ${status.cost_usd:.4f}"
    rows = [
        ("Bot", f"/{namespace}, {status.ended or presence}, up {status.uptime:.0f} game seconds"),
        ("Goal", status.goal or "none"),
        ("Step", status.step and status.step + progress),
        ("Held by", hindrance_of(status)),
        *(("Queued", goal) for goal in status.waiting),
        ("Body", whereabouts(status) * status.in_world),
        ("Carrying", listed(status.inventory) * status.in_world),
        ("Model", spent * bool(status.llm_calls)),
    ]
    return "\n".join(f"{name:9} {one_line(text, _LONGEST_ROW)}" for name, text in rows if text)
