"""This package's skills, and what each needs in order to start."""

from cairn.skills.job import Preconditions, Routines

ROUTINES: Routines = {}
PRECONDITIONS: Preconditions = {}
