"""This package's skills, and what each needs in order to start."""

from cairn.skills.building.build import build_from_schematic
from cairn.skills.job import Preconditions, Routines
from cairn.vocabulary.skills import BuildFromSchematic

ROUTINES: Routines = {BuildFromSchematic: build_from_schematic}
PRECONDITIONS: Preconditions = {}
