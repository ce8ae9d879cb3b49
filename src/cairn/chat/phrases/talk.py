"""Questions about the bot itself, and small talk."""

from cairn.chat.patterns import Reader
from cairn.chat.said import Said
from cairn.memory.places import HOME
from cairn.vocabulary.intents import Intent, Reply, Show, Topic

_YOUR = "({show} )?(all )?(your |the |my |our )?(current )?"
_HAVE = "(do you have|have you got|you got|are you carrying|you have)( on you| with you| left)?"
SITES = (
    "home|base|house|camp|farm|mine|quarry|village|castle|garden|spawn|portal|cave|tower|lake|pond"
    "|barn|field|dock|beach|forest|fort|workshop|mineshaft|spot|hideout|bridge|pen|room"
)
"""What people call places."""

_QUESTIONS = {
    Topic.GOALS: (
        rf"{_YOUR}(goals?|tasks?|jobs|queue|plan|progress|to ?do list)|what (are )?you (are )?"
        rf"(doing|up to|working on)|what (goals|tasks) {_HAVE}|are you (done|finished|busy)( yet)?"
        r"|what is next|where are you going|how is it going"
    ),
    Topic.RULES: rf"{_YOUR}(standing )?rules|(what|which) rules ({_HAVE}|are there|do you follow)",
    Topic.STATS: (
        rf"{_YOUR}(stats|status( report)?|health|hunger|(food|hunger) level|position|location"
        r"|coordinates)|where (are you|you are|you at|are you at|are we|did you go)|are you "
        r"(ok|hurt|hungry|alive|safe|injured)|you ok|how is your (health|hunger)|how (are you"
        rf"( doing| feeling)?|(hungry|healthy) are you)|how (much health|many hearts) {_HAVE}"
        r"|what time is it|what is the time|is it (day|night|dark)( ?time)?( yet)?"
    ),
    Topic.INVENTORY: (
        rf"{_YOUR}(inventory|items|stuff)|what (items |stuff )?{_HAVE}( in your inventory)?"
        r"|what (is )?in your (inventory|bag|pockets?|backpack)|what (are you|you are) "
        r"(holding|wearing|carrying)"
    ),
    Topic.NEARBY_BLOCKS: (
        r"(what|which) (blocks|ores) (are (there )?{nearby}|(can|do) you see( {nearby})?)"
        r"|({show} )?(the )?nearby blocks|what is {nearby}|what (can|do) you see( {nearby})?"
    ),
    Topic.ENTITIES: (
        r"who is {nearby}|(are there |(do|can) you see )?(any |what |which )?(mobs|monsters|animals"
        r"|players|enemies|entities) (are )?{nearby}|(are there|(do|can) you see) any (mobs"
        r"|monsters|animals)|is (there )?anyone {nearby}"
    ),
    Topic.PLACES: (
        rf"{_YOUR}(saved |known )?(places|waypoints|locations|protected areas)"
        rf"|(what|which) (places|locations) (do you (know|remember)|{_HAVE})"
    ),
    Topic.CHESTS: (
        rf"{_YOUR}chests|what is in {{chest}}|(what|which) chests (can you use|do you know|{_HAVE})"
    ),
    Topic.MEMORY: (
        rf"{_YOUR}(memory|memories)|what (do )?you (remember|know)( about me)?"
        r"|what have i told you"
    ),
    Topic.HELP: (
        rf"help|{_YOUR}(commands|skills)|what (else )?(can you|you can) do"
        r"|what can i (say|ask( you)?)"
        rf"|(what|which) (commands|skills) (are there|do you know|{_HAVE})"
        r"|how do (i use you|you work)"
    ),
}
_SMALL_TALK = {
    r"(hi+|hello+|hey+|hiya|heya|howdy|yo|sup|greetings)( there)?"
    r"|(good )?(morning|afternoon|evening)"
    r"|what is up|i am back": "Hello! What shall we do?",
    r"(many )?(thanks|thank you)( a lot| a bunch| so much| very much| for (the|your) help"
    r"| for helping( me)?)?": "You're welcome!",
    r"(good|great|nice|awesome|amazing) (job|work|one|bot|boy|girl)|well done|nice|awesome|cool"
    r"|great|perfect|gg|gj|yay|(you are|your) (so |really )?(the best|awesome|great|amazing|cool)"
    r"|you rock|(i )?(love|like) you": "Thank you! I like playing with you.",
    r"good ?night|night( night)?|gn|sleep well|sweet dreams": "Good night!",
    r"(good ?)?bye+( bye)?|see you( later| soon| tomorrow)?|cya|gtg|g2g": "Bye! See you soon.",
    r"brb|(i will |ill )?be right back": "See you in a moment.",
    r"(i am )?sorry|my bad|oops": "That's all right.",
    r"(who|what) are you|are you a (bot|robot)": (
        'I am a robot who plays Minecraft with you. Say "help" to hear what I can do.'
    ),
    r"(are )?you there|(can you )?hear me": "Yes, I am listening.",
}


def _always(intent: Intent) -> Reader[Intent]:
    return lambda _: intent


def _stock(said: Said) -> Intent:
    return Show(Topic.INVENTORY, said.item)


TALK: dict[str, Reader[Intent]] = {
    **{rf"((show|tell) me )?({it})": _always(Show(topic)) for topic, it in _QUESTIONS.items()},
    **{phrase: _always(Reply(text)) for phrase, text in _SMALL_TALK.items()},
    rf"(tell me )?how (many|much) {{thing}} {_HAVE}": _stock,
    r"(do you have|have you got|(you )?got(?= any)"
    r"|are you carrying) {things}( on you| left)?": _stock,
    r"where do (we|you) live": _always(Show(Topic.PLACES, HOME)),
    rf"where is (the |my |our |your )?(?P<site>{SITES})": lambda it: Show(Topic.PLACES, it["site"]),
    r"what do you remember about (?P<words>.+)": lambda said: Show(Topic.MEMORY, said["words"]),
}
