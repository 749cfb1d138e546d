"""`ensemble-explorer worksheet`: homework, and its answers in a second file."""

from argparse import Namespace

from explorer.cli import flags, painting, settings, source
from explorer.cli.console import tell
from explorer.data.dataset import InputError


def run(options: Namespace) -> int:
    if options.out.suffix.lower() != ".pdf":
        raise InputError(f"--out must end in .pdf, unlike {options.out}.")
    source.check(options)
    flags.refuse(
        options, (*settings.MODEL_FLAGS, "method"), "a worksheet is three plain rounds of stumps"
    )
    painting.start_qt()

    from explorer.export.fonts import missing_glyphs
    from explorer.export.homework.problems import fresh_seed
    from explorer.export.homework.sheets import Worksheet, answers_beside, may_write_answers

    answers, points, positive = answers_beside(options.out), None, None
    painting.check_not_source(options, options.out, answers)
    if source.has_source(options):
        if options.copies not in (None, 1):
            raise InputError("Your own points make one problem. Leave out --copies, or the source.")
        scene = source.read_points(options).scene
        settings.report_idle_flags(options, scene, ())
        points, positive = scene.data.points, scene.positive
        tell(missing_glyphs(points))
    copies = 1 if options.copies is None else options.copies
    seed = fresh_seed() if options.seed is None else options.seed
    sheets = Worksheet(copies, seed, points, options.paper, positive)
    if not may_write_answers(options.out):
        raise InputError(
            f"The answers would replace {answers}, which does not belong to a worksheet "
            f"{options.out}. Move it, or choose another name for --out."
        )
    painting.carry_out(sheets.job(options.out, answers))
    if points is None and options.seed is None:
        tell(f"To draw the same problems again, give --seed {seed}.")
    return 0
