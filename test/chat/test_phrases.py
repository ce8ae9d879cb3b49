import random
from contextlib import suppress
from dataclasses import astuple

import pytest

from cairn.chat.understanding import understand
from cairn.game.game import load_game
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.intents import AddRule, Do, Reply

PHRASES = """
com hree | Cairn, get over here!! | stop, come here | do you mind coming here => goto Alex
can u folow me pls | stick with me | guard me => follow Alex
STOP STOP | stpo | wait, stop | you can stop following me now => Stop
wait | wait here | stay | hang on a sec | don't move | !pause => Pause
lets go back home | go to hoem => goto home
go to x=10 y=64 z=-5 | walk to 10, 64, -5 => goto 10 64 -5
go back to the surface => dig_up
find some sheep => explore sheep
run away from the creeper => flee
yo cairn get me like 20 cobble | go mine twenty cobbelstone 4 me => collect cobblestone 20
get a hundred and twenty dirt | dig 120 blocks of dirt => collect dirt 120
make a block of iron => obtain iron_block 1 true
make an iron sord | would you mind making an iron sword => obtain iron_sword 1 true
mine diamonds for half an hour => mining_with_progression diamond 64 1800
cook the beef | cook all your raw beef => smelt beef 0
bring me a diamond => obtain diamond 1; give Alex diamond 1
give Sam_22 3 bread | give 3 bread to Sam_22 => give Sam_22 bread 3
hand over the diamonds => give Alex diamond 0
mine 5 iron and smelt it => collect iron_ore 5; smelt raw_iron 5
get 3 logs, then make a bed and place it => collect logs 3; obtain beds 1 true; place beds
get 3 logs and 2 dirt from the chest => withdraw logs 3; withdraw dirt 2
put the dirt and the sand in the chest => deposit dirt 0; deposit sand 0
drop your sword => discard swords 1
drink a healing potion => consume 'healing potion' 1
put your armor on => equip armour
kill the zombies => attack zombie 0
kill the sheep => attack sheep 1
catch 5 fish => fish_and_deposit 1200 5
plant 10 potatoes => farm potato 10 plant
feed the cows => farm cow 0 breed
build a small birch house at 1 2 3 => build_from_schematic 'birch house' 1 2 3
say "Hi, all" => say 'Hi, all'
what r u doing? => Show goals
are you ok cairn | how's your health => Show stats
how many diamonds do you have => Show inventory diamond
hey there! | thank you so much :) | Cairn | good bot => Reply
ok, carry on => GoOn
cancel the second goal => EndGoal 2
forget all your rules => EndRule
set home here | this is our home => SetPlace home
remember this spot as Sheep Hill => SetPlace sheep hill
this is your chest => AllowChest True
don't touch my chest => AllowChest
don't dig here => Protect 16
stop protecting this area => Unprotect
Remember that Sam is my brother => Remember Sam is my brother
forget about the farm => Forget farm
come home at night | when it gets dark, go back home => night: goto home
kill any zombies you see | if you see a zombie kill it => sees_mob zombie: attack zombie 1
always mine iron when you see it => sees_block iron_ore: collect iron_ore 1
run away when your health is below 4 hearts => health_below 8: flee
keep 16 torches on you => has_fewer torch 16: obtain torch 16
tell me if it rains => rain: say 'It is raining.'
"""
TRAPS = """
don't follow me | can you not follow me | do you mind not following me | never dig down
how do you make a sword | why did you stop | did you get the wood | can I follow you
i'll make a bed | placed a torch | fed the cows | built a house | forgot the quarry | Sam said stop
give me a break | give me a hand | drop everything | get a life | get started | kill time | eat dirt
make a bet | make a hole | make a moat | make a stand | make a plan | make your bed | go to hell
follow him | follow the river | follow orders | hold the door | get to the point | find a village
build a stone house | go to the nether | go to the farm tomorrow | get rid of the tree | kill Sam
get wood if you want | get wood or stone | come here in 5 minutes | kill the cows except the baby
this is mine | this is the best | this is not home | name this sheep | remember to eat
don't come home at night | never kill any cows you see | zombies come at night | come home tonight
get 3 logs and 2 dirt and give them to me | kill a cow and cook it | wait, how do I make a bed
"""
CASES = [
    (text, line.split(" => ")[1])
    for line in PHRASES.strip().splitlines()
    for text in line.split(" => ")[0].split(" | ")
]


def read(text, speaker="Alex", bot="Cairn"):
    return understand(text, load_game("1.21.11"), speaker, bot)


def spelt(intent):
    def joined(*values):
        return " ".join(str(value) for value in values if value)

    match intent:
        case Do(steps):
            return "; ".join(map(str, steps))
        case AddRule(rule):
            steps = tuple(call.validated() for call in rule.steps)
            return f"{joined(rule.when, rule.subject, rule.amount)}: {spelt(Do(steps))}"
        case Reply():
            return "Reply"
    return intent and joined(type(intent).__name__, *astuple(intent))


@pytest.mark.parametrize(("text", "meaning"), CASES)
def test_understands(text, meaning):
    assert spelt(read(text)) == meaning


@pytest.mark.parametrize("text", TRAPS.strip().replace("\n", " | ").split(" | "))
def test_leaves_to_the_model(text):
    assert read(text) is None


def test_only_calls_are_urgent():
    texts = ("cmere", "stay with me", "log off", "go to Sam", "follow Sam", "go home")
    assert [read(text).urgent for text in texts] == [True] * 3 + [False] * 3


def test_the_bots_name_may_be_an_item():
    assert spelt(read("mine a diamond", bot="Diamond")) == "collect diamond 1"
    assert spelt(read("diamond, go home", bot="Diamond")) == "goto home"


def test_without_a_speaker_only_me_is_refused():
    assert spelt(read("get me 3 logs", speaker="")) == "collect logs 3"
    with pytest.raises(InputError, match="who is asking"):
        read("give me 3 logs", speaker="")


def test_jumbled_words_raise_nothing_but_input_errors_and_a_negation_starts_no_skill():
    rng, words = random.Random(0), [*PHRASES.split(), "0", "-1", "1.5", "9" * 40, "\u00b2", "("]
    for text, _ in CASES * 10:
        jumbled = text.split()
        jumbled[rng.randrange(len(jumbled))] = rng.choice(words)
        with suppress(InputError):
            read(" ".join(jumbled))
        assert not isinstance(read(f"do not {text}"), Do | AddRule)
