"""`cairn report`: writes one HTML page about bags and benchmark results."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runs = "a bag, a team's recording, a folder of `cairn bench`, or one episode in it"
    parser.add_argument("runs", nargs="+", type=Path, metavar="RUN", help=runs)
    out = "the page to write (default: report.html); it replaces only an earlier report"
    parser.add_argument("-o", "--out", type=Path, default="report.html", metavar="FILE", help=out)
    parser.add_argument("--bot", default="", metavar="NAMESPACE", help="in a bag of several bots")


def run(arguments: argparse.Namespace) -> int:
    from cairn.report.gathering import gather
    from cairn.report.writing import page_of, require_room, save
    from cairn.world.description import counted

    require_room(arguments.out)
    found = gather(arguments.runs, arguments.bot)
    save(page_of(*found), arguments.out)
    counts = {"run": len(found.stories), "team": len(found.teams)}
    told = (counted(count, noun) for noun, count in counts.items() if count)
    print(f"Wrote {arguments.out}: {', '.join(told)}.")
    return 0
