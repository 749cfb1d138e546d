"""A real Jupyter kernel, in a process of its own."""

import base64
import io
import os
from contextlib import contextmanager
from pathlib import Path

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from PIL import Image

ROOT = Path(__file__).parents[2]
_OF_DISPLAYS = "DISPLAY", "QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"


def without_display():
    """This process's environment, as it would be on a server."""
    return {name: value for name, value in os.environ.items() if name not in _OF_DISPLAYS}


@contextmanager
def kernel(notebook, environment, folder):
    """A client for the notebook's cells. The kernel is this Python, without the user's profile."""
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, manager, timeout=300)
    own = {"IPYTHONDIR": str(folder / "ipython"), "PYTHONPATH": str(ROOT)}
    with client.setup_kernel(env=environment | own, cwd=folder, cleanup_kc=True):
        yield client


def pictures(cell):
    """The images that a cell has shown."""
    shown = (output.get("data", {}).get("image/png") for output in cell.get("outputs", ()))
    return [Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB") for png in shown if png]
