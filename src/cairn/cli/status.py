"""`cairn status`: what a running bot is doing, and how it is."""

import argparse
from typing import TYPE_CHECKING

from cairn.cli.options import add_options, is_set, values_of
from cairn.nodes.namespace import DEFAULT_NAMESPACE

if TYPE_CHECKING:
    from cairn.client.listener import Listener
    from cairn.team.state import TeamState


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, ("namespace",))
    parser.add_argument("--json", action="store_const", const="true", help="print one line of JSON")


def run(arguments: argparse.Namespace) -> int:
    import dataclasses
    import json

    from cairn.cli.attaching import await_answer
    from cairn.cli.wording import described
    from cairn.client.listener import Listener
    from cairn.codec.text import printable
    from cairn.nodes.names import THE_TEAM
    from cairn.team.wording import summary

    values = values_of(arguments)
    with Listener(values.get("namespace", DEFAULT_NAMESPACE)) as bot:
        unheard = bot.status
        await_answer(bot, lambda: bot.status is not unheard)
        state = _team_state(bot) if bot.status.name == THE_TEAM else None
    status = bot.status
    if is_set(values, "json"):
        fields = dataclasses.asdict(status) | {"inventory": dict(status.inventory)}
        del fields["items"], fields["counts"]
        team = {"team": dataclasses.asdict(state)} if state else {}
        print(json.dumps({"namespace": bot.namespace, **fields, **team}))
    else:
        print(described(bot.namespace, status))
        if state:
            print(f"\n{printable(summary(state))}")
    return 0


def _team_state(team: "Listener") -> "TeamState":
    from cairn.cli.attaching import await_answer
    from cairn.nodes import names
    from cairn.nodes.wire import from_message, message_type
    from cairn.team.state import TeamState

    heard: list[object] = []
    # The last one that was published may be old, for there is none while nobody listens.
    team.node.create_subscription(
        message_type(TeamState), names.TEAM_STATE, heard.append, names.RECENT
    )
    await_answer(team, lambda: heard)
    return from_message(TeamState, heard[-1])
