"""`explorer.show`, from a script and from IPython."""

import subprocess
import sys

import pandas as pd
import pytest

import explorer
from tests.explorer.user import seated_at

SCRIPT = """
import signal, explorer
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

app = QApplication([])
QTimer.singleShot(0, app.closeAllWindows)
window = explorer.show([1, 2, 3], ["a", "b", "a"])
print("closed with", len(window.session.scene.data.points))
QTimer.singleShot(0, lambda: signal.raise_signal(signal.SIGINT))
try:
    explorer.show([1, 2, 3], ["a", "b", "a"])
except KeyboardInterrupt:
    print("interrupted")
"""


def printed(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_script_waits_until_the_window_is_closed_or_ctrl_c():
    assert printed("-c", SCRIPT).splitlines() == ["closed with 3", "interrupted"]


def test_ipython_does_not_wait(tmp_path):
    code = "import explorer; w = explorer.show([1, 2], ['a', 'b']); print('open:', w.isVisible())"
    assert "open: True" in printed("-m", "IPython", f"--ipython-dir={tmp_path}", "-c", code)


def test_the_window_stays_live_after_matplotlib_inline(tmp_path):
    # In a terminal, %matplotlib inline ends in this call.
    code = f"""
from IPython.terminal.interactiveshell import TerminalInteractiveShell
shell = TerminalInteractiveShell.instance(ipython_dir={str(tmp_path)!r})
shell.simple_prompt = False
inline = "get_ipython().enable_gui(None)"
for cell in "import explorer; w = explorer.show([1, 2], ['a', 'b'])", inline, "w.close()", inline:
    shell.run_cell(cell).raise_error()
    print("live:", shell.active_eventloop is not None)
"""
    said = [line for line in printed("-c", code).splitlines() if line.startswith("live:")]
    assert said == ["live: True", "live: True", "live: True", "live: False"]


def test_a_data_frame_of_numbers_opens_in_regress_with_its_names(qapp):
    table = pd.DataFrame({"dose": [1.0, 2, 3, 4], "effect": [0.5, 0.7, 2.1, 2.4]})
    window = explorer.show(table[["dose"]], table["effect"], block=False)
    user = seated_at(window)
    user.press("Right")
    assert (user.plot.title, user.plot.x.label, user.plot.y.label) == (
        "AdaBoost.R2",
        "dose",
        "effect",
    )
    assert "regression" in user.toast
    window.close()


def test_points_that_cannot_be_shown_name_the_cause():
    with pytest.raises(ValueError, match="row 1, column 2"):
        explorer.show([[1, 2, 3], [4, 5, float("inf")]], [0, 1])
