"""This package's skills, and what each needs in order to start."""

from cairn.skills.company.attack import attack, require_quarry
from cairn.skills.company.follow import follow
from cairn.skills.job import Preconditions, Routines
from cairn.vocabulary.skills import Attack, Follow

ROUTINES: Routines = {Attack: attack, Follow: follow}
PRECONDITIONS: Preconditions = {Attack: require_quarry}
