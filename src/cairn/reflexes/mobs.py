"""The reflexes against mobs."""

from cairn.reflexes.combat.reflex import REFLEXES

__all__ = ["REFLEXES"]
