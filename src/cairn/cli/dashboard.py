"""`cairn dashboard`: the rqt plugin's widgets, without rqt."""

import argparse
import os

from cairn.cli.options import values_of
from cairn.vocabulary.codes import InputError

_SCREENS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--namespace", metavar="NAME", help="the bot or team (default: the first found)"
    )


def run(arguments: argparse.Namespace) -> int:
    from cairn.nodes.namespace import checked

    wanted = values_of(arguments).get("namespace")
    namespace = checked(wanted) if wanted else ""
    try:
        import PyQt5.QtWidgets  # noqa: F401
    except ModuleNotFoundError:
        raise InputError(
            "The dashboard needs Qt: run `.venv/bin/pip install '.[dashboard]'` in Cairn's folder."
        ) from None
    except ImportError as error:
        raise InputError(f"Qt lacks a system library ({error}): see docs/dashboard.md.") from None
    # Qt would abort.
    if not any(map(os.environ.get, _SCREENS)):
        raise InputError("The dashboard needs a screen, and DISPLAY is not set.")
    from cairn.dashboard.standalone import show

    show(namespace)
    return 0
