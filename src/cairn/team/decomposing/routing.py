"""Which decomposer a job goes to."""

from collections.abc import Sequence

from cairn.skills.husbandry.animals import FOODS
from cairn.team.decomposing import errands, gathering
from cairn.team.decomposing.building import build
from cairn.team.decomposing.contract import Decomposer, Job, Team
from cairn.team.decomposing.making import can_be_made, make
from cairn.team.tasks import Task
from cairn.vocabulary import skills


def decompose(job: Job, team: Team) -> Sequence[Task]:
    return _decomposer_of(job, team)(job, team)


def _is_gathered(job: Job, team: Team) -> bool:
    """Sandstone lies in the ground, but a team that carries sand makes it. That is decided once."""
    if job.crew or job.calls[1:] or not gathering.takes(team.game, job.call):
        return False
    if "gathered" not in job.notes:
        job.notes["gathered"] = int(not can_be_made(job, team))
    return bool(job.notes["gathered"])


def _decomposer_of(job: Job, team: Team) -> Decomposer:
    mates = {name.lower() for name in team.config.team.roster}
    match call := job.call:
        case _ if job.crew > 1:
            return errands.for_a_crew
        case skills.Give() if call.player.lower() in mates:
            return errands.to_a_teammate
        case _ if _is_gathered(job, team):
            return gathering.look
        case skills.Obtain():
            return make
        case _ if job.crew:
            return errands.for_one
        case skills.BuildFromSchematic():
            return build
        case skills.Goto() | skills.Follow() | skills.Flee() | skills.Sleep() | skills.Logout():
            return errands.for_everyone
        case skills.Farm() if call.target in FOODS:
            return errands.for_one
        case skills.Consume() | skills.Equip() | skills.DigUp() | skills.RecoverDrops(x=None):
            return errands.for_whoever_can
        case skills.Give() | skills.Deposit() | skills.Discard() if call.item and call.count:
            return errands.in_shares
        case skills.Give() | skills.Deposit() | skills.Discard():
            return errands.for_whoever_can
        case skills.Farm() | skills.Attack() | skills.FishAndDeposit():
            return errands.in_shares if call.count else errands.for_whoever_can
        case skills.MiningWithProgression():
            return errands.in_shares
    return errands.for_one
