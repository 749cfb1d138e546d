"""The flags and their help. Standard library only, so that --help and --version are instant."""

import argparse
import csv
import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from explorer.cli.console import tell

_PROGRAM = "ensemble-explorer"
_OVERVIEW = """\
Step through AdaBoost, gradient boosting, Bagging and Random forests on your own points.

  ensemble-explorer [SOURCE]                   open the window
  ensemble-explorer trace SOURCE               print the rounds
  ensemble-explorer export SOURCE --out FILE   write a figure, an animation or the points
  ensemble-explorer worksheet --out FILE.pdf   write homework and its answers

SOURCE is FILE or --example NAME, with the flags below. Each command has its own --help.
Try: ensemble-explorer trace --example ten-points"""
_LOSSES = (
    "AdaBoost.R2: linear, square or exponential. gradient: squared, absolute, huber or quantile; "
    "for classes, logistic or exponential"
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        tell(f"{_PROGRAM}: {message}. See {self.prog} --help.")
        self.exit(2)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import PackageNotFoundError, version

        try:
            print(_PROGRAM, version(_PROGRAM))
        except PackageNotFoundError:
            print(_PROGRAM, "(a checkout that is not installed)")
        parser.exit()


def parse(argv: Sequence[str]) -> tuple[str, argparse.Namespace]:
    """The name of the command, and its options. A flag that is not given is None."""
    named = bool(argv) and argv[0] in _COMMANDS
    command = argv[0] if named else "window"
    usage, description, add_flags = _COMMANDS[command] if named else _WINDOW
    parser = _Parser(
        f"{_PROGRAM} {command}" if named else _PROGRAM,
        f"%(prog)s {usage} [options]",
        description,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    add_flags(parser)
    _add_source(parser)
    options, unknown = parser.parse_known_args(argv[named:])
    if str(options.file) in _COMMANDS and not options.file.exists():
        parser.error(f"the command comes first, as in: {_PROGRAM} {options.file} --example moons")
    if unknown:
        parser.error(f"unrecognised arguments: {' '.join(unknown)}")
    return command, options


def _add_source(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("source").add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="a table, or a .ensemble document")
    add("--example", metavar="NAME", help="such as ten-points, moons, wave or lesson-by-hand")
    add(
        "--features",
        type=_features,
        metavar="all|COLUMN,...",
        help="what the model uses: names, or numbers from 1; default: all, or --x and --y",
    )
    add("--x", metavar="COLUMN", help="the feature along the horizontal axis")
    add("--y", metavar="COLUMN", help="the other; in regression without --target, the target")
    add("--target", metavar="COLUMN", help="the class or number to predict")
    add("--task", choices=("classify", "regress"), help="default: guessed from the target")
    add("--weights", metavar="COLUMN", help="how much each row counts, such as 2 or 1/8")
    add("--names", metavar="COLUMN", help="what each point is called, such as A, B, C")
    add("--positive", metavar="LABEL", help="the class that is +1; of several, against the rest")

    switch = argparse.BooleanOptionalAction
    add = parser.add_argument_group("the model").add_argument
    add(
        "--method",
        metavar="NAME",
        help="adaboost (the default), gradient, newton, tree, bagging, forest or all",
    )
    add("--rounds", type=int, metavar="N", help="default: 50; for gradient and newton 100")
    add("--learning-rate", type=float, metavar="R", help="scales each learner's part")
    add("--depth", type=int, metavar="N", help="of each learner; 1 is a stump")
    add("--seed", type=int, metavar="N", help="decides whatever is drawn at random")
    add("--variant", choices=("discrete", "real", "gentle", "logit"), help="of AdaBoost")
    criteria = ("error", "gini", "entropy")
    add(
        "--criterion", choices=criteria, help="what a cut lowers; default: error, for trees entropy"
    )
    add("--half", action=switch, help="whether AdaBoost's α has the ½; default: with")
    add("--loss", type=_loss, metavar="NAME", help=_LOSSES)
    add("--resample", action=switch, help="fit R2's trees to a sample, or to the weights")
    add = parser.add_argument_group("gradient and newton").add_argument
    add("--start", type=_start, metavar="best|NUMBER", help="for newton's classes, a probability")
    add("--subsample", type=float, metavar="R", help="the share of the points that a tree sees")
    add("--bins", type=int, metavar="N", help="cut only between 2 to 256 bins; default: exact")
    add("--lambda", type=float, metavar="R", help="newton: shrinks each leaf; default: 1")
    add("--gamma", type=float, metavar="R", help="newton: the least gain of a split; default: 0")
    add("--min-child-weight", type=float, metavar="R", help="newton: least leaf weight; default: 1")

    add = parser.add_argument_group(
        "reading a table (found from the file unless given)"
    ).add_argument
    add("--encoding", metavar="NAME", help="such as utf-8, cp1252 or cp949")
    add("--separator", metavar="CHARACTER", help="or the word tab or space")
    add("--decimal", metavar="MARK", help=". or ,")
    add("--header", action=switch, help="whether the first row names the columns")
    add("--missing", metavar="TEXT,...", help="what marks a gap; default: NA, ?, NULL and the like")
    add("--sheet", metavar="NAME", help="of a workbook")


def _add_trace(parser: argparse.ArgumentParser) -> None:
    formats = ("table", "csv", "json", "latex")
    parser.add_argument("--format", choices=formats, default="table", help="default: table")
    parser.add_argument(
        "--table",
        choices=("rounds", "weights"),
        default="rounds",
        help="weights: every point's weight in every round; default: rounds",
    )


def _add_export(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="FILE",
        help="a figure (.png, .svg, .pdf), an animation (.gif), a web page (.html) "
        "or the points (.csv)",
    )
    add = parser.add_argument_group("which steps").add_argument
    add("--round", type=int, metavar="N", help="0 is the start; default: the last")
    add("--phase", metavar="NAME", help="such as fit or reweight; default: combine")
    add("--every", choices=("round", "phase", "stop"), help="a page or frame for each of them")

    switch = argparse.BooleanOptionalAction
    add = parser.add_argument_group("the figure").add_argument
    add("--panel", metavar="NAME", help="in place of the canvas, such as compare, errors or rounds")
    add("--canvas", action=switch, help="the canvas as well, beside the panel")
    add("--probe", type=_position, metavar="X[,Y]", help="show the probe there")
    add("--point", metavar="NAME", help="select the point of that name, or number from 1")
    add("--card", action=switch, help="the step card below it; default: with")
    add("--filmstrip", action=switch, help="the sum as pictures below it; default: without")
    add("--size", type=_size, metavar="WxH", help="in pixels; default: 1920x1200, a GIF 960x600")
    add("--zoom", type=float, metavar="R", help="of text and lines; default: to suit the size")
    add("--theme", choices=("light", "dark"), help="default: light, which is on white")


def _add_worksheet(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="FILE.pdf", help="answers: FILE-answers.pdf")
    add("--copies", type=int, metavar="N", help="how many different problems; default: 1")
    add("--paper", choices=("a4", "letter"), default="a4", help="default: a4")


def _features(text: str) -> str | tuple[str, ...]:
    """As a line of CSV, so that a name with a comma can be given in double quotes."""
    if text.strip().lower() == "all":
        return "all"
    with suppress(csv.Error):
        names = next(csv.reader([text], skipinitialspace=True))
        if names and all(map(str.strip, names)):
            return tuple(names)
    raise argparse.ArgumentTypeError(f"give all, or columns like age,sex,3, not {text!r}")


def _loss(text: str) -> str:
    return "square" if text.lower() == "squared" else text.lower()


def _start(text: str) -> str | float:
    with suppress(ValueError):
        return "best" if text.lower() == "best" else float(text)
    raise argparse.ArgumentTypeError(f"give best or a number, not {text!r}")


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,9})[xX×]([0-9]{1,9})", text)):
        raise argparse.ArgumentTypeError(f"write it like 1920x1080, not {text!r}")
    return int(match[1]), int(match[2])


def _position(text: str) -> tuple[float, ...]:
    with suppress(ValueError):
        values = tuple(map(float, text.split(",")))
        if all(map(math.isfinite, values)):
            return values
    raise argparse.ArgumentTypeError(f"write it like 2.5 or 2.5,4, not {text!r}")


_Command = tuple[str, str, Callable[[argparse.ArgumentParser], None]]
_WINDOW: _Command = ("[FILE | --example NAME]", _OVERVIEW, lambda _: None)
_COMMANDS: dict[str, _Command] = {
    "trace": (
        "(FILE | --example NAME)",
        "Print the rounds of a method, and why they ended. Needs no display.",
        _add_trace,
    ),
    "export": (
        "(FILE | --example NAME) --out FILE",
        "Write a figure, an animation or the points. Needs no display.",
        _add_export,
    ),
    "worksheet": (
        "[FILE | --example NAME] --out FILE.pdf",
        "Write problems to solve by hand, and their worked answers in a second PDF.\n"
        "The problems are drawn from --seed, unless a source gives the points.\n"
        "--method is adaboost, gradient, newton or tree. It takes --criterion and --half.",
        _add_worksheet,
    ),
}
