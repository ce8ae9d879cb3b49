"""The bot with no socket and no clock: tell it packets, step a tick, and see what it sends.

Everything passes through the codec both ways, so a field that is misnamed cannot go unnoticed.
"""

import uuid

import numpy as np

from cairn.body.avatar import Avatar
from cairn.codec.chunks import encode_sections
from cairn.codec.packets import load_codec
from cairn.codec.registries import registry_names, registry_packets
from cairn.codec.slots import stack_to_wire
from cairn.codec.versions import DEFAULT_VERSION
from cairn.config.body import BodyConfig
from cairn.config.link import LinkConfig
from cairn.game.game import load_game
from cairn.game.stack import Stack
from cairn.protocol.dialogue import Dialogue
from cairn.protocol.play import Play
from cairn.protocol.vectors import location
from support.driving import Driver

OWN_ID = 7
START = (8.5, 0.0, 8.5)


class Conversation:
    """A Dialogue whose answers are kept in `answers`."""

    def __init__(self, version=DEFAULT_VERSION, **link):
        self.version = version
        self.codec = load_codec(version)
        self.game = load_game(version)
        self.answers = []
        self.dialogue = Dialogue(
            self,
            self.codec,
            name="Cairn",
            config=LinkConfig(view_distance=4, **link),
            block_states=self.game.blocks.state_count,
            wanted=Play.packets(),
        )

    def write(self, payloads):
        self.answers += [self.codec.decode(self.dialogue.state, "toServer", p) for p in payloads]

    def tell(self, name, /, **fields):
        return self.hear(self.codec.encode(self.dialogue.state, "toClient", name, fields))

    def hear(self, payload):
        return self.dialogue.receive(payload)

    def log_in(self):
        fields = {"username": "Cairn", "properties": [], "strictErrorHandling": False}
        self.tell("success", uuid=uuid.uuid4(), **fields)

    def join(self):
        for registry in registry_packets(self.version):
            if registry["id"].endswith(("_type", "world_clock", "biome")):
                self.tell("registry_data", **registry)
        self.tell("finish_configuration")
        return self.tell(
            "login",
            entityId=OWN_ID,
            worldNames=[],
            worldState=self.world_state("overworld"),
            **dict.fromkeys(("maxPlayers", "viewDistance", "simulationDistance"), 4),
            **dict.fromkeys(("isHardcore", "reducedDebugInfo", "enableRespawnScreen"), False),
            **dict.fromkeys(("doLimitedCrafting", "enforcesSecureChat"), False),
        )

    def world_state(self, dimension):
        return {
            "dimension": registry_names(self.version, "dimension_type").index(dimension),
            "name": f"minecraft:{dimension}",
            "gamemode": "survival",
            **dict.fromkeys(("hashedSeed", "previousGamemode", "portalCooldown", "seaLevel"), 0),
            **dict.fromkeys(("isDebug", "isFlat"), False),
        }


class Rig(Conversation, Driver):
    """It starts at rest on one chunk of dirt whose top is y=0, facing south."""

    def __init__(self, version=DEFAULT_VERSION, **body):
        super().__init__(version)
        self.ticks = []
        """What the bot sent in each tick."""
        self._arrived = []
        self.log_in()
        self.avatar = Avatar(BodyConfig(**body), self.game, *self.join())
        self._arrived = []
        self.teleport(*START)
        self.tell("update_health", health=20, food=20, foodSaturation=5)
        self.send_chunk(0, 0)
        self.until(lambda percept: percept.body.on_ground)
        self.ticks.clear()

    def hear(self, payload):
        packets = super().hear(payload)
        self._arrived += packets
        return packets

    def _exchange(self, command):
        sent = self.avatar.act(command) if self.percept.tick else []
        encoded = (self.codec.encode("play", "toServer", *packet) for packet in sent)
        self.ticks.append([self.codec.decode("play", "toServer", each) for each in encoded])
        arrived, self._arrived = self._arrived, []
        return self.avatar.sense(arrived)

    def idle(self, ticks):
        for _ in range(ticks):
            self.step()

    def names(self, tick=-1):
        return [packet.name for packet in self.ticks[tick]]

    def sent(self, name):
        """The fields of each such packet so far, with the tick's number as `tick`."""
        return [
            {**packet.fields, "tick": number}
            for number, packets in enumerate(self.ticks)
            for packet in packets
            if packet.name == name
        ]

    def teleport(self, x, y, z, flags=(), **more):
        fields = dict.fromkeys(("dx", "dy", "dz", "yaw", "pitch"), 0.0) | {"teleportId": 5} | more
        self.tell("position", x=x, y=y, z=z, flags=dict.fromkeys(flags, True), **fields)

    def send_chunk(self, x, z, height=384, state=None):
        blocks = np.zeros((height, 16, 16), np.uint16)
        blocks[:64] = state or self.game.blocks.state("dirt")
        data = encode_sections(blocks, np.zeros((height // 4, 4, 4), np.uint16), self.version)
        masks = ("skyLightMask", "blockLightMask", "emptySkyLightMask", "emptyBlockLightMask")
        nothing = {key: [] for key in (*masks, "blockEntities", "skyLight", "blockLight")}
        heightmaps = [] if self.game.release >= (1, 21, 5) else {}
        self.tell("map_chunk", x=x, z=z, heightmaps=heightmaps, chunkData=data, **nothing)

    def set_block(self, block, text):
        self.tell("block_change", location=location(block), type=self.game.blocks.parse(text))

    def slot(self, item, count=1):
        return stack_to_wire(self.game, Stack(item, count) if item else None)

    def give(self, item, count=1, slot=36):
        self.tell("set_slot", windowId=0, stateId=1, slot=slot, item=self.slot(item, count))

    def spawn(self, number, kind, x, y, z, identity=None, data=0):
        self.tell(
            "spawn_entity",
            entityId=number,
            objectUUID=identity or uuid.uuid4(),
            type=self.game.entities[kind].id,
            x=x,
            y=y,
            z=z,
            velocity=dict.fromkeys("xyz", 0),
            objectData=data,
            **dict.fromkeys(("pitch", "yaw", "headPitch"), 0),
        )

    def describe(self, number, kind, **values):
        """Each value is a pair of its type on the wire and itself."""
        index = self.game.entities[kind].metadata
        entries = [{"key": index[k], "type": t, "value": v} for k, (t, v) in values.items()]
        self.tell("entity_metadata", entityId=number, metadata=entries)

    def acknowledge(self):
        numbered = self.sent("block_dig") + self.sent("block_place") + self.sent("use_item")
        self.tell("acknowledge_player_digging", sequenceId=max(p["sequence"] for p in numbered))
