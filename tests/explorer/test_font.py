"""The typeface comes with the app, so pictures do not depend on what is installed."""

from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QFont, QRawFont

from explorer.export.formats import Paper, svg
from explorer.plotspec.marks import ColourRole
from explorer.render.theme import font


@pytest.mark.parametrize(("bold", "weight"), [(False, 400), (True, 600)])
def test_text_is_set_in_inter(qapp, bold, weight):
    face = QRawFont.fromFont(font(bold=bold))
    assert face.familyName() == "Inter"
    assert int.from_bytes(face.fontTable("OS/2").data()[4:6]) == weight  # usWeightClass


def test_an_svg_quotes_the_names_of_its_fonts_and_leaves_text_alone(qapp):
    def drawing(context):
        context.write(5, 20, 'font-family="a"', ColourRole.INK)
        context.painter.setFont(QFont(".AppleSystemUIFont"))
        context.painter.drawText(5, 40, "other")

    encoding = svg(Paper(200, 50), [drawing])
    next(encoding)
    with pytest.raises(StopIteration) as end:
        next(encoding)
    texts = ElementTree.fromstring(end.value.value).findall(".//{*}text")
    others = "'Helvetica', 'Arial', 'DejaVu Sans', sans-serif"
    assert {text.text: text.get("font-family") for text in texts} == {
        'font-family="a"': f"'Inter', {others}",
        "other": f"'.AppleSystemUIFont', {others}",
    }
