"""python -m tools.faults [KIND...] [--times N]: exits 1 if the bot fails under any of them."""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tools.faults.kinds import KINDS
from tools.faults.trial import measure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"of {', '.join(KINDS)}")
    parser.add_argument("--times", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1001)
    parser.add_argument("--jobs", type=int, default=3, help="how many kinds run at once")
    parser.add_argument("--silence", type=float, default=30.0, help="link.silence_seconds")
    parser.add_argument("--launcher", default="", help="a `ros2 launch` command for the bringup")
    parser.add_argument("--keep", help="a folder in which to leave each kind's log and bag")
    arguments = parser.parse_args()
    if unknown := set(arguments.kinds) - set(KINDS):
        parser.error(f"no such kind: {', '.join(sorted(unknown))}")
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(arguments.jobs, context, max_tasks_per_child=1) as pool:
        findings = list(pool.map(partial(measure, arguments), arguments.kinds or KINDS))
    return int(any(each.complaints for each in findings))


if __name__ == "__main__":
    raise SystemExit(main())
