"""Stopping, going on, and ending goals and rules."""

from cairn.chat.patterns import Reader
from cairn.chat.said import Said, Unread
from cairn.vocabulary.intents import EndGoal, EndRule, GoOn, Intent, Pause, Stop

_END = "(remove|delete|cancel|end|drop|forget|clear|scrap|stop|skip|get rid of)"
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_NTH = f"the (?P<nth>{'|'.join(_ORDINALS)})"
_WORK = (
    "following( me| us)?|mining|digging|building|fishing|farming|fighting|attacking|moving|walking"
    "|working|chopping|collecting|gathering|exploring|hunting|crafting|running"
)


def _which(said: Said) -> int:
    number = _ORDINALS.index(said["nth"]) + 1 if said["nth"] else said.number("number")
    if not isinstance(number, int):
        raise Unread
    return number


STOPPING: dict[str, Reader[Intent]] = {
    r"((no|wait|whoa|stop),? ){0,8}(stop|halt|cancel|abort|enough)"
    r"|stop, (you are|that is|it is) [^,]+"
    rf"|((you can )?stop|quit|(that is )?enough) ({_WORK}|it|that|this|everything"
    r"|(right )?(there|here)|doing (that|this|it)"
    r"|what you are doing)|you can stop|(cancel|abort) (that|it|this|everything|all)|never ?mind"
    r"( that)?|forget (about )?(it|that)|that is enough|cut it out|knock it off"
    r"|stand down|unfollow( me)?": lambda _: Stop(),
    r"((no|wait|whoa|stop),? ){0,8}(wait|freeze|pause|whoa)"
    r"|(stay|wait)( (right )?(here|there)| put| where you are)?|(stand|stay|hold|keep) still"
    r"|(hold|hang) on( a (sec|second|minute|moment))?|hold (it|up|position)"
    r"|wait (up|a (sec|second|minute|moment|bit))|do not move|take a break": lambda _: Pause(),
}
STEERING: dict[str, Reader[Intent]] = {
    r"(go|carry) on|continue( working)?|resume|proceed|unpause|as you were"
    r"|keep (going|working|at it)"
    r"|(go |get )?back to (work|it|what you were doing)|you can (go on|carry on|continue)": (
        lambda _: GoOn()
    ),
    rf"{_END} (rule (number |#)?{{number}}|{_NTH} rule)": lambda said: EndRule(_which(said)),
    rf"{_END} (all )?(of )?(your |the |my )?rules": lambda _: EndRule(0),
    rf"{_END} ((goal|task|job) (number |#)?{{number}}|{_NTH} (goal|task|job))": (
        lambda said: EndGoal(_which(said))
    ),
    rf"{_END} (all )?(of )?(your |the |my )?(goals|tasks|jobs|queue)": lambda _: EndGoal(0),
    rf"{_END} (this|that|the|your)( current)? (goal|task|job)|skip( it| this| that)?( one)?": (
        lambda _: EndGoal()
    ),
}
