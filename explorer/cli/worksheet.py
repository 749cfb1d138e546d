"""`ensemble-explorer worksheet`: homework, and its answers in a second file."""

from argparse import Namespace

from explorer.cli import painting, source
from explorer.cli.console import tell
from explorer.data.dataset import InputError


def run(options: Namespace) -> int:
    if options.out.suffix.lower() != ".pdf":
        raise InputError(f"--out must end in .pdf, unlike {options.out}.")
    source.check(options)
    source.refuse(options, source.BOOSTING_FLAGS, "a worksheet is three plain rounds of stumps")
    painting.start_qt()

    from explorer.export.fonts import missing_glyphs
    from explorer.export.homework.sheets import Worksheet, answers_beside

    answers, points = answers_beside(options.out), None
    painting.check_not_source(options, options.out, answers)
    if source.has_source(options):
        if options.copies not in (None, 1):
            raise InputError("Your own points make one problem. Leave out --copies, or the source.")
        scene = source.read_points(options).scene
        source.ignore_idle_seed(options, scene, fitted=False)
        points = scene.data.points
        tell(missing_glyphs(points))
    copies = 1 if options.copies is None else options.copies
    sheets = Worksheet(copies, options.seed or 0, points, options.paper)
    painting.carry_out(sheets.job(options.out, answers))
    return 0
