from explorer.document import undo
from explorer.document.edits import apply_change, move_point
from explorer.document.undo import Edit, UndoHistory
from explorer.methods.opening import new_document


def after_moves(count):
    """The history and the document after moving the first point to x = 0, 1, 2, …"""
    edits, document = UndoHistory(), new_document()
    for x in range(count):
        after = document.with_scene(
            0, apply_change(document.scene, move_point(document.scene, 0, x, 0))
        )
        edits.record(Edit("moving", document, after, 0))
        document = after
    return edits, document


def oldest_x(edits, document):
    while edits.done:
        document = edits.undo(document)
    return document.scene.data.points.features[0, 0]


def test_the_last_thousand_edits_can_be_undone():
    assert oldest_x(*after_moves(1005)) == 4


def test_fewer_are_kept_of_many_points(monkeypatch):
    monkeypatch.setattr(undo, "MAX_BYTES_HELD", 30 * 16 + 90)
    assert oldest_x(*after_moves(9)) == 5
