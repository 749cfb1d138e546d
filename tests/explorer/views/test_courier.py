"""Calls from a worker to an object that may be deleted meanwhile."""

from concurrent.futures import ThreadPoolExecutor
from threading import current_thread, main_thread

import shiboken6
from PySide6.QtCore import QObject

from explorer.controllers.courier import from_any_thread
from tests.explorer.user import wait_until


class Receiver(QObject):
    def note(self, calls, name):
        calls.append((name, current_thread()))


def test_calls_arrive_in_order_on_the_gui_thread_unless_their_object_is_gone(qapp):
    calls, receivers = [], {name: Receiver() for name in ("early", "first", "late", "second")}
    senders = {name: from_any_thread(each.note) for name, each in receivers.items()}
    shiboken6.delete(receivers["early"])
    with ThreadPoolExecutor(1) as worker:
        for name, send in senders.items():
            worker.submit(send, calls, name).result()
    shiboken6.delete(receivers["late"])
    assert calls == []
    wait_until(lambda: len(calls) >= 2)
    assert calls == [("first", main_thread()), ("second", main_thread())]
