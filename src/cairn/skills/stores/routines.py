"""This package's skills, and what each needs in order to start."""

from cairn.skills.job import Preconditions, Routines
from cairn.skills.stores.consume import consume, require_consumable
from cairn.skills.stores.deposit import deposit, require_depositable
from cairn.skills.stores.discard import discard, require_discardable
from cairn.skills.stores.give import give, require_givable
from cairn.skills.stores.recover_drops import recover_drops, require_site
from cairn.skills.stores.withdraw import withdraw
from cairn.vocabulary.skills import Consume, Deposit, Discard, Give, RecoverDrops, Withdraw

ROUTINES: Routines = {
    Consume: consume,
    Deposit: deposit,
    Withdraw: withdraw,
    Discard: discard,
    Give: give,
    RecoverDrops: recover_drops,
}
PRECONDITIONS: Preconditions = {
    Consume: require_consumable,
    Deposit: require_depositable,
    Discard: require_discardable,
    Give: require_givable,
    RecoverDrops: require_site,
}
