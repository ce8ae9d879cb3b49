"""Packets that are well formed and make no sense, fed to a body with a mirror and reflexes."""

import math
from functools import cache

from cairn.codec.errors import UnsendablePacket
from cairn.codec.versions import version_named
from cairn.config.root import Config
from cairn.nodes.wire import to_message
from cairn.protocol.kicks import SentAway
from cairn.protocol.play import Play
from cairn.protocol.wire import WireError
from cairn.reflexes.safety import Safety
from cairn.world.command import Command, HandAction, Hands, Move
from cairn.world.control import CommandRequest
from cairn.world.mirror import Mirror, Snapshots
from support.mutation import FLOATS, damaged_bytes
from support.packet_samples import Sampler, packet_types
from support.paths import DATA
from support.rig import OWN_ID, Rig

_MOBS = ("zombie", "creeper", "slime", "item", "arrow", "player", "skeleton", "sheep")
_FIRST_MOB = 20
_ENDINGS = ("login", "start_configuration")


class _Wild(Sampler):
    def sample(self, type_):
        if type_ in ("f32", "f64") and self.random.random() < 0.5:
            return self.random.choice((*FLOATS, 8.5, 8.5, 1.0, 20.0))
        return super().sample(type_)

    def container(self, options):
        fields, pick = super().container(options), self.random.choice
        if "entityId" in fields:
            fields["entityId"] = pick((OWN_ID, _FIRST_MOB + self.random.randrange(len(_MOBS))))
        if "windowId" in fields:
            fields["windowId"] = pick((0, 0, 1))
        return fields

    def entityMetadataLoop(self, options):
        keys = self.random.sample(range(20), 2)
        return [self.sample(options["type"]) | {"key": key} for key in keys]


@cache
def _kinds(version):
    wanted = Play.packets().difference(_ENDINGS)
    kinds = {
        name: (type_name, types)
        for state, direction, name, type_name, types in packet_types(
            version_named(version).protocol
        )
        if (state, direction) == ("play", "toClient") and name in wanted
    }
    return [*kinds.items(), *[("entity_metadata", kinds["entity_metadata"])] * 8]


@cache
def _captures(name):
    """Of an older version, so most are malformed even before they are damaged."""
    return [path.read_bytes() for path in sorted(DATA.glob(f"captures/*/packets/{name}/*.raw"))]


def _payload(random, rig):
    name, (type_name, types) = random.choice(_kinds(rig.version))
    try:
        payload = rig.codec.encode("play", "toClient", name, _Wild(types, random).sample(type_name))
    except UnsendablePacket:
        return b""
    if random.random() < 0.7:
        return payload
    return payload[:1] + damaged_bytes(random, random.choice([payload, *_captures(name)[:2]])[1:])


def play_wildly(random, version, ticks, packets_a_tick):
    rig, mirror = Rig(version), Mirror()
    snapshots, safety = Snapshots(rig.avatar.snapshot), Safety(mirror, Config())
    safety.set_active(True)
    for number, kind in enumerate(_MOBS, _FIRST_MOB):
        rig.spawn(number, kind, random.uniform(0, 16), 0, random.uniform(0, 16))
    command = Command()
    for tick in range(ticks):
        try:
            for _ in range(packets_a_tick):
                rig.hear(_payload(random, rig))
        except (SentAway, WireError):
            return
        if not rig.percept.in_world:
            rig.teleport(8.5, 0, 8.5)
            rig.tell("update_health", health=20, food=20, foodSaturation=5)
            rig.send_chunk(0, 0, max(64, rig.percept.realm.height))
        percept = rig.step(move=command.move, look=command.look, hands=command.hands)
        to_message(percept)
        assert all(map(math.isfinite, (*percept.body.position, *percept.entities.positions)))
        mirror.receive(percept)
        while request := mirror.wanted():
            mirror.restore(request, snapshots.answer(request, percept))
        safety.perceive()
        hands = Hands(act_id=tick // 5 + 1, action=HandAction.DIG, block=(8, -1, 9))
        move = Move(1, jump=random.random() < 0.3, sneak=random.random() < 0.3)
        safety.request(CommandRequest(Command(percept.session, percept.tick, move, hands=hands)))
        command, _ = safety.answer()
        for stack in rig.avatar._play.inventory.slots:
            if stack:
                rig.avatar._play.inventory.as_clicked(stack)
