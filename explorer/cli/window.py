"""`ensemble-explorer [SOURCE]`: the window."""

from argparse import Namespace

from explorer.cli import source
from explorer.data.dataset import InputError
from explorer.model.document import Document
from explorer.system import window_problem


def run(options: Namespace) -> int:
    source.check(options)
    if problem := window_problem():
        raise InputError(problem)
    if source.has_source(options):
        document = source.read(options)
    else:
        document = source.configured(Document.of(), options)

    from explorer.views import app

    app.wait_until_closed(app.open_window(document))
    return 0
