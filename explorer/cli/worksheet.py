"""`ensemble-explorer worksheet`: homework, and its answers in a second file."""

from argparse import Namespace

from explorer.cli import flags, painting, settings, source
from explorer.cli.console import tell
from explorer.data.choices import chosen
from explorer.data.dataset import InputError
from explorer.document.scene import Scene, Workspace
from explorer.export.homework.problems import PRINTABLE, fresh_seed
from explorer.methods.base import Method
from explorer.methods.opening import new_document, opening_scene

_CONVENTIONS = ("criterion", "half")
_FOR_OWN_POINTS = ("lambda", "gamma")


def run(options: Namespace) -> int:
    if options.out.suffix.lower() != ".pdf":
        raise InputError(f"--out must end in .pdf, unlike {options.out}.")
    own_points = source.has_source(options)
    source.check(options if own_points else _with(options, task=None))
    allowed = _CONVENTIONS + _FOR_OWN_POINTS * own_points
    fixed = (flag for flag in settings.MODEL_FLAGS if flag not in allowed)
    flags.refuse(options, fixed, "a worksheet has settings that suit work by hand")
    method = chosen("--method", options.method or "adaboost", PRINTABLE)
    painting.start_qt()

    from explorer.export.fonts import missing_glyphs
    from explorer.export.homework.sheets import Worksheet, answers_beside, may_write_answers

    answers = answers_beside(options.out)
    painting.check_not_source(options, options.out, answers)
    if own_points and options.copies not in (None, 1):
        raise InputError("Your own points make one problem. Leave out --copies, or the source.")
    scene = _scene(_with(options, method=method.id), method)
    if own_points:
        tell(missing_glyphs(scene.data.points))
    copies = 1 if options.copies is None else options.copies
    seed = fresh_seed() if options.seed is None else options.seed
    sheets = Worksheet(scene, method, own_points, copies, seed, options.paper)
    if not may_write_answers(options.out):
        raise InputError(
            f"The answers would replace {answers}, which does not belong to a worksheet "
            f"{options.out}. Move it, or choose another name for --out."
        )
    painting.carry_out(sheets.job(options.out, answers))
    if not own_points and options.seed is None:
        tell(f"To draw the same problems again, give --seed {seed}.")
    return 0


def _scene(options: Namespace, method: Method) -> Scene:
    """The source or, for fresh problems, any scene of their task, with the flags' conventions."""
    if source.has_source(options):
        scene = source.read_points(options).scene
    else:
        workspace = Workspace(options.task or method.worksheet or "")
        if workspace not in method.workspaces:
            raise InputError(f"A worksheet on {method.title} cannot have --task {workspace}.")
        options = _with(options, seed=None)
        scene = settings.configured(new_document(opening_scene(workspace)), options).scene
    settings.report_idle_flags(options, scene, [method])
    return scene


def _with(options: Namespace, **changed: object) -> Namespace:
    return Namespace(**vars(options) | changed)
