"""`cairn status`: what a running bot is doing, and how it is."""

import argparse

from cairn.cli.options import add_options, is_set, values_of
from cairn.nodes.namespace import DEFAULT_NAMESPACE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, ("namespace",))
    parser.add_argument("--json", action="store_const", const="true", help="print one line of JSON")


def run(arguments: argparse.Namespace) -> int:
    import dataclasses
    import json

    from cairn.cli.attaching import await_answer
    from cairn.cli.wording import described
    from cairn.client.listener import Listener

    values = values_of(arguments)
    with Listener(values.get("namespace", DEFAULT_NAMESPACE)) as bot:
        unheard = bot.status
        await_answer(bot, lambda: bot.status is not unheard)
    status = bot.status
    if is_set(values, "json"):
        fields = dataclasses.asdict(status) | {"inventory": dict(status.inventory)}
        del fields["items"], fields["counts"]
        print(json.dumps({"namespace": bot.namespace, **fields}))
    else:
        print(described(bot.namespace, status))
    return 0
