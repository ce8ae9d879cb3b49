"""cairn scenario: runs scenario files, on the simulator or on a test server."""

import argparse
import sys
from datetime import datetime
from pathlib import Path

from cairn.cli.real_server import add_server_options, agreed_config
from cairn.vocabulary.codes import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="default: the shipped scenarios")
    add_server_options(add, "the world is overwritten")
    add("--version", metavar="V", help="the game version")
    add("--config", type=Path, metavar="FILE", help="the bot's configuration")
    add("--report", type=Path, metavar="FILE", help="default with --server: cairn-report-TIME.json")
    add("--json", action="store_true", help="print the report as the last line")


def run(arguments: argparse.Namespace) -> int:
    from cairn.bench.scenarios.judging import Result
    from cairn.bench.scenarios.report import report, summary
    from cairn.bench.scenarios.schema import SHIPPED
    from cairn.bench.scenarios.venues import RealServer, Simulated, load_script

    config = agreed_config(arguments, "Scenarios overwrite blocks, entities and game rules")
    paths = arguments.files or sorted(SHIPPED.glob("*.yaml"))
    scripts = [load_script(path, config) for path in paths]
    venue = RealServer(config, arguments.rcon) if arguments.server else Simulated(config)
    for script in scripts:
        venue.check(script)

    usual = Path(f"cairn-report-{datetime.now():%Y%m%d-%H%M%S}.json") if arguments.server else None
    report_path, results = arguments.report or usual, list[Result]()
    out = sys.stderr if arguments.json else sys.stdout

    def save() -> str:
        text = report(results, len(scripts), venue.server, venue.version)
        if report_path:
            _write(report_path, text)
        return text

    text = save()
    for script in scripts:
        results.append(venue.play(script))
        print(summary(results[-1]), file=out, flush=True)
        text = save()
    passed = sum(result.ok for result in results)
    where = f" The report is in {report_path}." if report_path else ""
    server = f"Server: {venue.server}, spoken to as {venue.version}."
    print(f"{passed} of {len(results)} passed. {server}{where}", file=out)
    if arguments.json:
        print(text)
    return int(passed < len(results))


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text + "\n")
    except OSError as error:
        raise InputError(f"Cannot write the report to {path}: {error.strerror}.") from None
