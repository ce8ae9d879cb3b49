"""What the bot knows from the start."""

from cairn.memory.notes import Notes

_KNOWLEDGE = (
    "Diamonds are most common around y=-59 and need an iron pickaxe.",
    "Iron ore is common around y=16 and in mountains, and needs a stone pickaxe.",
    "Coal is common in hills and above y=0. Any pickaxe mines it.",
    "Gold ore is most common around y=-16 and needs an iron pickaxe.",
    "Redstone lies deep, below y=-32, and needs an iron pickaxe.",
    "Obsidian forms where water meets still lava, and needs a diamond pickaxe.",
    "Monsters spawn in the dark. Torches keep them from spawning nearby.",
    "Zombies and skeletons burn in sunlight. Creepers and spiders do not.",
    "A creeper hisses and explodes after a second and a half. Running away stops it.",
    "Zombies can break wooden doors, but only on Hard.",
    "An enderman attacks whoever looks it in the eyes. It avoids water.",
    "A shield blocks arrows and explosions from the front.",
    "Sleeping in a bed skips the night and sets where you come back after dying.",
    "A bed explodes if it is used in the Nether or the End.",
    "Phantoms come after three nights without sleep.",
    "To survive the night: have food and a sword, then sleep or build a shelter.",
    "For a cave trip: take a pickaxe, a sword, food and torches.",
    "Health comes back only while the hunger bar is nearly full. Cooked meat is the best food.",
    "Cows and sheep breed with wheat, pigs with carrots, and chickens with seeds.",
    "Crops grow on farmland, faster within four blocks of water. Seeds come from grass.",
    "Sugar cane grows on sand or dirt right beside water.",
    "Dropped items vanish after five minutes.",
    "To fish, cast a rod into water and reel in when the bobber dips.",
    "You can swim, dig, build, farm, fish and fight. You cannot use portals, boats or horses.",
)


def teach(notes: Notes) -> None:
    if not notes.latest("knowledge", 1):
        notes.add_all("knowledge", _KNOWLEDGE)
