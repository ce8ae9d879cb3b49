"""This package's skills, and what each needs in order to start."""

from cairn.skills.husbandry.farm import farm, require_farmable
from cairn.skills.husbandry.fishing import fish_and_deposit
from cairn.skills.husbandry.sleep import require_bedtime, sleep
from cairn.skills.job import Preconditions, Routines
from cairn.vocabulary.skills import Farm, FishAndDeposit, Sleep

ROUTINES: Routines = {Farm: farm, FishAndDeposit: fish_and_deposit, Sleep: sleep}
PRECONDITIONS: Preconditions = {Farm: require_farmable, Sleep: require_bedtime}
