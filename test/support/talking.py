"""A trial in which the bot's owner is online."""

from contextlib import contextmanager

from support.bot import NAME, trial

OWNER = "Owner"


class Talk:
    def __init__(self, world, owner):
        self.world, self.owner, self.said = world, owner, []
        # What the bot means to say, before the body paces it.
        voice = world.bot.executive.surroundings.voice
        speak = voice._speak
        voice._speak = world.bot.say = lambda text: (self.said.append(text), speak(text))

    def say(self, text, player=None):
        """Returns in the tick in which the bot hears it, with what the bot says to that."""
        player, before = player or self.owner, len(self.said)
        player.say(text)
        heard = (player.name, text)
        chat = lambda: self.world.bot.mirror.latest.chat  # noqa: E731
        self.world.bot.tick()
        self.world.until(lambda: heard in [(line.sender, line.text) for line in chat()])
        return " ".join(self.said[before:])

    def hears(self, words, ticks=2400):
        """Waits for a line of the bot's that has `words` in it."""
        self.world.until(lambda: any(words in line for line in self.said), ticks)
        return next(line for line in self.said if words in line)


@contextmanager
def talking(*setup, at=(0.5, -60, 8.5), **settings):
    with (
        trial(*setup, **{"companion__owners": [OWNER.lower()], **settings}) as world,
        world.player(OWNER, at) as owner,
    ):
        yield world, Talk(world, owner)


def position(world):
    return world.server.call(lambda sim: sim.players[NAME].position)
