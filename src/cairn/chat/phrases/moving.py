"""Coming, following, travelling and leaving."""

from cairn.chat.names import anything_called, material_called, mob_called
from cairn.chat.patterns import Reader, Steps, call
from cairn.chat.said import Said, Unread
from cairn.chat.spelling import meant_by
from cairn.memory.places import HOME
from cairn.vocabulary.materials import sought_name

_GO = "(go|walk|run|travel|move|head|come|return|get|hurry)( on)?( back| over)?"
_DIG = "(dig|mine|tunnel)( a (staircase|tunnel)| stairs| your way)?( straight| back)?"
_BLOCKS = "( (by |for )?{number}( blocks?)?| a (bit|little))?"


def _follow(said: Said) -> Steps:
    return call("follow", player=said.player, seconds=said.number("time"))


def _guard(said: Said) -> Steps:
    """Much else can be guarded, so a player's name must look like one."""
    if said["player"] not in ("me", "us") and said.player.islower() and said.player.isalpha():
        raise Unread
    return _follow(said)


def _go_to(said: Said) -> Steps:
    if mob_called(said.game, said["place"]) and not material_called(said.game, said["place"]):
        raise Unread
    if meant_by(said["place"], (HOME, "bed", "sleep", "surface")) not in ([], [said["place"]]):
        raise Unread
    return call("goto", to=said.place)


def _flee_from(said: Said) -> Steps:
    if said.mob in said.game.entities and said.game.entities[said.mob].category == "passive":
        raise Unread
    return call("flee")


def explore_for(said: Said) -> Steps:
    words = said.words(anything_called)
    return call("explore", block=mob_called(said.game, words) or sought_name(said.game, words))


CALLS: dict[str, Reader[Steps]] = {
    rf"come( on)?( back| over| right| up| down)?( here| to (me|us)| closer)|come( back| over)?"
    rf"|{_GO} (here|to (me|us|where i am|my (position|location)))|(over )?here|to me"
    r"|(come )?find me|come on over"
    r"|come here, i (need|want) (you|to show you something)": lambda said: call("goto", to=said.me),
    r"((come |keep |start )?follow(ing)?( me| us)?( around)?|(come|walk|stay|stick)( along)? "
    r"(with|near|by|close to|next to|beside|behind) (me|us)|come along|tag along|stay close"
    r"|keep up|this way|(keep|watch) (me safe|my back)|be my (body)?guard)( for {time})?": (
        _follow
    ),
    r"(you can )?log ?(out|off)|sign (out|off)|disconnect"
    r"|(leave|quit|exit|get off|log (out of|off)) the "
    r"(game|server)": lambda _: call("logout"),
}
MOVING: dict[str, Reader[Steps]] = {
    r"(follow|go with|stay with|stick with) {player}( around)?( for {time})?": _follow,
    r"(protect|guard|defend|escort|cover) {player}( from (the )?\w+s)?( for {time})?": _guard,
    rf"(({_GO}|back)( to)? (my |our |your )?)?home": lambda _: call("goto", to=HOME),
    r"((go|get|head|off)( back)? to|go|time for) (bed|sleep)|(sleep|lie down|get in(to)?)"
    r"( in)? (the |your |a )?bed|sleep( (until|till) morning| through the night)?|get some "
    r"(sleep|rest)|(take|have) a nap|nap time|(it is )?(bed ?time|time for bed)|skip the night": (
        lambda _: call("sleep")
    ),
    r"(take|find) (shelter|cover)|(wall|box|dig) yourself in|hide (for the night|until morning)": (
        lambda _: call("sleep", shelter=True)
    ),
    rf"{_DIG} down{_BLOCKS}( deep)?": lambda said: call("dig_down", blocks=said.number("number")),
    rf"{_DIG} {{number}}( blocks?)? (straight )?(down|deep)": (
        lambda said: call("dig_down", blocks=said.number("number"))
    ),
    rf"{_DIG} (up|out){_BLOCKS}": lambda said: call("dig_up", blocks=said.number("number")),
    rf"{_DIG} {{number}}( blocks?)? up": lambda said: call("dig_up", blocks=said.number("number")),
    rf"({_GO}|{_DIG}|climb( back)?|back)( up| out)? to the surface|(go|come|climb|get) back up"
    r"|climb out|surface"
    r"|(get|climb|come|dig) out of (the|this|that) (cave|hole|mine)": lambda _: call("dig_up"),
    rf"{_GO}( to)? {{position}}": lambda said: call("goto", **said.axes),
    rf"((?!get to){_GO}( to| towards)|back to"
    rf"|meet me at)( the (nearest|closest))? {{place}}": _go_to,
    r"(explore|(go|start) exploring|scout( around)?|wander( around)?)( the (area|world)| around"
    r"| a (bit|little)| (for )?{number} blocks)?": (
        lambda said: call("explore", distance=said.number("number"))
    ),
    r"((explore|look|search|scout)( around)? for|locate) {things}": explore_for,
    r"observe|(have a |take a )?look around( you)?|scan the area": lambda _: call("observe"),
    r"flee|run( away| for it| for your life)?|retreat|escape|get to safety": lambda _: call("flee"),
    r"(flee|(run|get)( away)?|escape) from {things}": _flee_from,
}
