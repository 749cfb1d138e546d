"""A tree diagram: cards, joined by branches that are as thick as their rows."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath

from explorer.plotspec.formatting import counted
from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.tree import NodeCard, TreeDiagram
from explorer.render.context import PaintContext
from explorer.render.text import LEADING, elided, width_of, wrapped
from explorer.render.theme import SMALL
from explorer.render.tree_layout import (
    BAR_ROW,
    LINE_HEIGHT,
    LINE_SIZE,
    PADDING,
    TITLE_SIZE,
    TreeLayout,
    answer_size,
    kept_legible,
    lay_out_tree,
    on_two_lines,
    title_lines,
)

_THICKEST, _THINNEST = 15.0, 1.0
_RADIUS, _BAR_HEIGHT = 6.0, 6.0
_LEAST_SCALE_FOR_TEXT = 0.3
_OUTLINE = Stroke(ColourRole.FAINT, 1.2)
_ON_PATH = Stroke(ColourRole.ACCENT, 2.2)
_FOOTER_LINES = 3
_FOOTER_HEIGHT = _FOOTER_LINES * LEADING * SMALL + 6


def live_layout(diagram: TreeDiagram, rect: QRectF) -> TreeLayout:
    """On screen the diagram leaves room below it, to describe the lit node."""
    return kept_legible(lay_out_tree(diagram, rect.adjusted(0, 0, 0, -_FOOTER_HEIGHT)))


def paint_tree(context: PaintContext, diagram: TreeDiagram, rect: QRectF, live: bool) -> None:
    layout = live_layout(diagram, rect) if live else lay_out_tree(diagram, rect)
    diagram = layout.diagram
    if live:
        lit = diagram.lit
        text = diagram.card(lit).description if lit is not None and lit in layout.rects else ""
        _paint_footer(
            context, text, diagram.hint, QRectF(layout.frame.bottomLeft(), rect.bottomRight())
        )
    context.painter.setClipRect(layout.frame, Qt.ClipOperation.IntersectClip)
    context.painter.setTransform(layout.transform, combine=True)
    in_sight = layout.transform.inverted()[0].mapRect(layout.frame).adjusted(-60, -20, 60, 40)
    branches = ((node, child) for node in layout.unfolded for child in diagram.card(node).children)
    for node, child in sorted(branches, key=lambda branch: (branch[1] in diagram.path, branch)):
        _paint_branch(context, diagram, layout, node, child)
    has_text = layout.camera.scale >= _LEAST_SCALE_FOR_TEXT or context.is_vector
    for node, place in layout.rects.items():
        if place.intersects(in_sight):
            card = diagram.card(node)
            is_folded = bool(card.children) and node not in layout.unfolded
            _paint_card(context, diagram, node, place)
            if has_text:
                _paint_words(context, card, place)
            if has_text and card.answer:
                _paint_answer(context, card, place, node in diagram.path)
            if has_text and is_folded:
                _paint_tag(context, "+" + counted(card.n_leaves, "leaf", "leaves"), place)


def _paint_branch(
    context: PaintContext, diagram: TreeDiagram, layout: TreeLayout, node: int, child: int
) -> None:
    """The two branches leave their parent side by side, together as thick as the one into it."""
    above, below = layout.rects[node], layout.rects[child]
    left, right = children = diagram.card(node).children
    widths = {each: max(_THICKEST * diagram.card(each).share, _THINNEST) for each in children}
    aside = -widths[right] / 2 if child == left else widths[left] / 2
    start = QPointF(above.center().x() + aside, above.bottom())
    end = QPointF(below.center().x(), below.top())
    label = _answer_rect(diagram.card(child), below).top() + 4
    bend = (start.y() + label) / 2
    path = QPainterPath(start)
    path.cubicTo(QPointF(start.x(), bend), QPointF(end.x(), bend), QPointF(end.x(), label))
    path.lineTo(end)
    on_path = child in diagram.path
    stroke = Stroke(ColourRole.ACCENT, max(widths[child], 2.0))
    painter = context.use(stroke if on_path else Stroke(ColourRole.FAINT, widths[child]))
    pen = painter.pen()
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    painter.strokePath(path, pen)


def _paint_card(context: PaintContext, diagram: TreeDiagram, node: int, rect: QRectF) -> None:
    card, colour = diagram.card(node), context.theme.colour
    if node == diagram.lit:
        halo = rect.adjusted(-4, -4, 4, 4)
        context.use(None, colour(ColourRole.ACCENT, 0.3)).drawRoundedRect(halo, 10, 10)
    is_new = diagram.growing[-1:] == (node,)
    outline = _ON_PATH if node in diagram.path or is_new else _OUTLINE
    context.use(outline, colour(ColourRole.PAPER)).drawRoundedRect(rect, _RADIUS, _RADIUS)
    if is_new or not card.children:
        tint = colour(ColourRole.ACCENT, 0.12) if is_new else colour(card.colour, 0.06)
        context.use(None, tint).drawRoundedRect(rect, _RADIUS, _RADIUS)
    below_title = PADDING + len(title_lines(card)) * LINE_HEIGHT
    bar = QRectF(rect.left(), rect.top() + below_title + 3.5, rect.width(), _BAR_HEIGHT)
    count = width_of(card.lines[0], LINE_SIZE) + 5 if card.compact else 0
    bar.adjust(PADDING, 0, -PADDING - count, 0)
    left = bar.left()
    for class_colour, share in card.mix:
        part = QRectF(left, bar.top(), share * bar.width(), bar.height())
        context.painter.fillRect(part, colour(class_colour))
        left = part.right()
    if card.level is not None:
        track = bar.adjusted(0, 1.5, 0, -1.5)
        context.use(None, colour(ColourRole.FAINT)).drawRoundedRect(track, 1.5, 1.5)
        dot = QPointF(bar.left() + 3 + card.level * (bar.width() - 6), bar.center().y())
        context.use(None, colour(0)).drawEllipse(dot, 3.5, 3.5)


def _paint_words(context: PaintContext, card: NodeCard, rect: QRectF) -> None:
    x, y = rect.center().x(), rect.top() + PADDING + LINE_HEIGHT / 2
    for line in title_lines(card):
        context.write(x, y, line, card.colour, TITLE_SIZE, bold=True, align=0.5)
        y += LINE_HEIGHT
    if card.compact:
        context.write(rect.right() - PADDING, y, card.lines[0], size=LINE_SIZE, align=1)
        return
    for row, line in enumerate(card.lines):
        text = elided(line, rect.width() - 2 * PADDING, LINE_SIZE)
        context.write(x, y + BAR_ROW + row * LINE_HEIGHT, text, size=LINE_SIZE, align=0.5)


def _answer_rect(card: NodeCard, rect: QRectF) -> QRectF:
    size = answer_size(card)
    return QRectF(
        QPointF(rect.center().x() - size.width() / 2, rect.top() - 6 - size.height()), size
    )


def _paint_answer(context: PaintContext, card: NodeCard, rect: QRectF, on_path: bool) -> None:
    label, colour = _answer_rect(card, rect), context.theme.colour
    tint = colour(ColourRole.ACCENT) if on_path else colour(ColourRole.FAINT, 0.4)
    for fill in (colour(ColourRole.PAPER), tint):
        context.use(None, fill).drawRoundedRect(label, 8, 8)
    ink = ColourRole.PAPER if on_path else ColourRole.INK
    for row, line in enumerate(on_two_lines(card.answer, LINE_SIZE)):
        y = label.top() + 1.5 + (row + 0.5) * LINE_HEIGHT
        context.write(label.center().x(), y, line, ink, LINE_SIZE, align=0.5)


def _paint_tag(context: PaintContext, text: str, card: QRectF) -> None:
    """It hangs below a folded node."""
    size = LINE_SIZE - 1
    width = width_of(text, size) + 10
    tag = QRectF(card.center().x() - width / 2, card.bottom() - 1, width, 14)
    context.use(_OUTLINE, context.theme.colour(ColourRole.PAPER)).drawRoundedRect(tag, 7, 7)
    context.write(tag.center().x(), tag.center().y(), text, size=size, align=0.5)


def _paint_footer(context: PaintContext, description: str, hint: str, rect: QRectF) -> None:
    lines = list(wrapped(description or hint, rect.width()))
    last = _FOOTER_LINES - 1
    lines[last:] = [elided(" ".join(lines[last:]), rect.width())]
    colour = ColourRole.INK if description else ColourRole.MUTED
    for row, line in enumerate(lines):
        context.write(rect.left(), rect.top() + 6 + (row + 0.5) * LEADING * SMALL, line, colour)
