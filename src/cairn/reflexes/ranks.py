"""The reflexes in order: each interrupts those after it."""

from cairn.reflexes.breathing import Drowning, Surfacing
from cairn.reflexes.combat.reflex import Combat
from cairn.reflexes.falling import Falling
from cairn.reflexes.ground import Smothered, Stuck, Stung, Swept
from cairn.reflexes.heat import Burning, InLava, LavaFlow
from cairn.reflexes.keeping import Arming, Dressing, Eating
from cairn.reflexes.reflex import Reflex
from cairn.reflexes.wasting import Wasting

PREEMPTING: tuple[type[Reflex], ...] = (
    Wasting,
    InLava,
    Falling,
    Smothered,
    Drowning,
    Stung,
    LavaFlow,
    Burning,
    Swept,
    Arming,
    Combat,
    Stuck,
)
"""They answer the Percept at once, without waiting for the skill's request."""

ASSISTING: tuple[type[Reflex], ...] = (Eating, Dressing, Surfacing)
"""They fit themselves to the skill's request, and only while no preempting one is at work."""
