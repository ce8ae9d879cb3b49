"""The world's events, and the list of players, as packets."""

import math
from collections.abc import Iterable

from cairn.codec.registries import registry_names
from cairn.game.geometry import Vec3
from cairn.sim.model.events import (
    Announced,
    Collected,
    Event,
    Exploded,
    Hurt,
    Particles,
    PlayerDied,
    Said,
    Sound,
    StatusShown,
    Swung,
    Woke,
)
from cairn.sim.model.player import Player
from cairn.sim.play.chat import Chat
from cairn.sim.play.client import Client, Fields
from cairn.sim.play.tracking import Tracking
from cairn.sim.play.vitals import mode_number

_HEARING, _PARTICLE_SIGHT, _BLAST_HEARING = 16, 32, 64
_LEAVE_BED = 2
_LISTING = dict.fromkeys(
    ("add_player", "update_game_mode", "update_listed", "update_latency"), True
)


def list_players(client: Client, players: Iterable[Player]) -> None:
    entries = [
        {
            "uuid": player.uuid,
            "player": {"name": player.name, "properties": []},
            "gamemode": mode_number(player.mode),
            "listed": 1,
            "latency": int(client.config.latency_ms),
        }
        for player in players
    ]
    client.send("player_info", action=_LISTING, data=entries)


def _sound(name: str) -> Fields:
    return {"data": {"soundName": f"minecraft:{name}"}}


def _axes(vector: Vec3, prefix: str = "") -> Fields:
    names = [prefix + axis for axis in "XYZ"] if prefix else list("xyz")
    return dict(zip(names, vector, strict=True))


def _send_particles(client: Client, particles: Particles) -> None:
    client.send(
        "world_particles",
        longDistance=False,
        alwaysShow=False,
        **_axes(particles.position),
        **_axes((0.25, 0, 0.25), "offset"),
        velocityOffset=0.2,
        amount=particles.count,
        particle={"type": particles.name, "data": None},
    )


def _send_explosion(client: Client, blast: Exploded, tracking: Tracking) -> None:
    """With the fields of every version. The broken blocks follow as ordinary changes."""
    push, cloud = blast.pushes.get(client.player.id), {"type": "explosion_emitter", "data": None}
    client.send(
        "explosion",
        **_axes(blast.centre),
        **_axes(push or (0, 0, 0), "playerMotion"),
        center=_axes(blast.centre),
        radius=blast.power,
        playerKnockback=push and _axes(push),
        affectedBlockOffsets=[],
        block_interaction_type=2,
        blockCount=0,
        blockParticles=[],
        small_explosion_particle=cloud,
        large_explosion_particle=cloud,
        explosionParticle=cloud,
        sound=_sound("entity.generic.explode"),
    )
    if push:
        tracking.allow_push(push)


def tell(client: Client, event: Event, tracking: Tracking, chat: Chat) -> None:
    match event:
        case StatusShown(entity, status) if tracking.shows(entity):
            client.send("entity_status", entityId=entity.id, entityStatus=status)
        case Hurt(entity, damage) if tracking.shows(entity):
            cause = damage.attacker.id + 1 if damage.attacker else 0
            client.send(
                "damage_event",
                entityId=entity.id,
                sourceTypeId=registry_names(client.game.version, "damage_type").index(damage.kind),
                sourceCauseId=cause,
                sourceDirectId=damage.direct.id + 1 if damage.direct else cause,
            )
        case Swung(entity) if entity is not client.player and tracking.shows(entity):
            client.send("animation", entityId=entity.id, animation=0)
        case Woke(entity) if tracking.shows(entity):
            client.send("animation", entityId=entity.id, animation=_LEAVE_BED)
        case Sound(name, position) if math.dist(position, client.player.position) < _HEARING:
            eighths = {axis: int(part * 8) for axis, part in _axes(position).items()}
            how = {"soundCategory": "neutral", "volume": 1, "pitch": 1, "seed": 0}
            client.send("sound_effect", sound=_sound(name), **eighths, **how)
        case Particles(_, position) if (
            math.dist(position, client.player.position) < _PARTICLE_SIGHT
        ):
            _send_particles(client, event)
        case Exploded(centre) if math.dist(centre, client.player.position) < _BLAST_HEARING:
            _send_explosion(client, event, tracking)
        case Collected(item, collector, count) if tracking.shows(item):
            client.send(
                "collect",
                collectedEntityId=item.id,
                collectorEntityId=collector.id,
                pickupItemCount=count,
            )
        case PlayerDied(player, message) if player is client.player:
            client.send("death_combat_event", playerId=player.id, message=message)
        case Announced(message, to, overlay) if to in (None, client.player):
            client.send("system_chat", content=message, isActionBar=overlay)
        case Said():
            chat.show(event)
