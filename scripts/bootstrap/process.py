"""Running other programs: set-up steps beside the user's command, then the command itself."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    """Run a set-up step, leaving standard input and output to the user's command."""
    try:
        step = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    except OSError as error:
        say(str(error))
        return False
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. The next run will finish it.")
    return step.returncode == 0


def hand_over(program: Path, *arguments: str | Path) -> NoReturn:
    """Become the program: it gets the signals, and its exit status is ours."""
    if sys.platform == "win32":
        # There exec returns to the shell at once, and the console sends Ctrl+C to both processes.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([program, *arguments]))
    os.execv(program, (program, *arguments))
