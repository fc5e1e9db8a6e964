"""A chart for a web page."""

from html import escape

from nbdesk.reports.charts.chart import Chart
from nbdesk.reports.charts.drawing import TEXT_SIZE, TITLE_SIZE, Dot, Drawing, Inks, Shape, Stroke

_WIDTH = 440
_HEIGHT = 300
_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}


def as_svg(chart: Chart) -> str:
    shapes = "".join(map(_shape, Drawing(chart, _WIDTH, _HEIGHT, Inks()).shapes()))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif" font-size="{TEXT_SIZE}">'
        f"<title>{escape(chart.title)}</title><desc>{escape(chart.reading)}</desc>"
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="{Inks().paper}"/>{shapes}</svg>'
    )


def _shape(shape: Shape) -> str:
    if isinstance(shape, Stroke):
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
        dashes = ' stroke-dasharray="4 3"' if shape.is_dashed else ""
        pen = f'stroke="{shape.colour}" stroke-width="{shape.width}" stroke-linejoin="round"{dashes}'
        return f'<polyline points="{points}" fill="none" {pen}/>'
    if isinstance(shape, Dot):
        x, y = shape.centre
        return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{shape.radius:.1f}" fill="{shape.colour}"/>'
    x, y = shape.anchor
    weight = f' font-size="{TITLE_SIZE}" font-weight="bold"' if shape.is_title else ""
    place = f'x="{x:.1f}" y="{y:.1f}" dy=".35em" text-anchor="{_ANCHORS[shape.align]}"'
    return f'<text {place} fill="{shape.colour}"{weight}>{escape(shape.text)}</text>'
