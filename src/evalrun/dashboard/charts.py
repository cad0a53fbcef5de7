"""Line charts as inline SVG. charts.css styles them, so they follow the colour scheme."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

import pygal
from markupsafe import Markup
from pygal.etree import etree

from evalrun.dashboard.marks import MEANINGS, Marks

etree.to_etree()  # pygal would use lxml where that is installed

LONG_DECIMAL = re.compile(r"(\.\d)\d+")
DOTS_UP_TO = 30


class Column(NamedTuple):
    """One place on the x axis: a run, or several."""

    label: str
    tip: str
    marks: Marks
    link: str = ""


class Line(NamedTuple):
    values: list[float | None]  # one for each column
    doubts: Mapping[int, str] = {}  # by column, why its value says less than the others


class Chart(NamedTuple):
    title: str
    svg: Markup
    legend: list[str]
    now: str  # the newest value
    letters: list[str]  # of the marks that it has
    has_doubts: bool


class _Plot(pygal.XY):  # type: ignore[misc]
    """pygal's tooltips need a script from another host, so each column gets a native one."""

    def _plot(self) -> None:
        super()._plot()
        self._draw_marks()
        self._draw_doubts()
        self._draw_tips()

    def _draw_marks(self) -> None:
        layer = self.nodes["overlay"]
        free = -math.inf  # where there is room for letters again
        for place, column in enumerate(self.columns):
            if letters := "".join(column.marks):
                x = self.view.x(place)
                self.svg.node(layer, "path", d=f"M{x} 0v{self.view.height}", class_="mark")
                if x - 5 * len(letters) > free:
                    self.svg.node(layer, "text", x=x, y=-6, class_="mark").text = letters
                    free = x + 5 * len(letters)

    def _draw_doubts(self) -> None:
        for place, value in self.doubts:
            x, y = self.view.x(place), self.view.y(value)
            self.svg.node(self.nodes["overlay"], "circle", cx=x, cy=y, r=4.5, class_="doubt")

    def _draw_tips(self) -> None:
        layer = self.nodes["overlay"]
        width = min(self.view.x(1) - self.view.x(0), self.view.width)
        for place, column in enumerate(self.columns):
            parent = ElementTree.SubElement(layer, "a", href=column.link, tabindex="-1") if column.link else layer
            area = self.svg.node(parent, "rect", x=self.view.x(place) - width / 2, width=width, height=self.view.height)
            self.svg.node(area, "title").text = column.tip


def chart(
    title: str,
    columns: Sequence[Column],
    lines: dict[str, Line],
    show: Callable[[float], str],
    *,
    top: float | None = None,
    joined: bool = True,
) -> Chart | None:
    """None when there is nothing to draw. `top` fixes the upper end of the axis; the lower is always 0."""
    values = [value for line in lines.values() for value in line.values if value is not None]
    if not values:
        return None
    top = top or _round_up(max(values))
    last = len(columns) - 1
    plot = _Plot(
        width=560, height=170, margin=4, margin_top=18, margin_right=22, margin_left=14, spacing=4,
        css=[], js=[], no_prefix=True, show_legend=False, truncate_label=-1,
        range=(0, top), xrange=(0, last) if last else (-1, 1), stroke=joined, dots_size=2.5,
    )  # fmt: skip
    plot.x_labels = _dates(columns)
    plot.y_labels = [{"value": top * part, "label": show(top * part)} for part in (0, 0.5, 1)]
    plot.columns = [column._replace(tip=_tip(column, place, lines, show)) for place, column in enumerate(columns)]
    plot.doubts = []
    for name, line in lines.items():
        dots = [(place, value) for place, value in enumerate(line.values) if value is not None]
        plot.add(name, dots, show_dots=not joined or len(dots) == 1 or len(columns) <= DOTS_UP_TO)
        plot.doubts += [(place, value) for place, value in dots if place in line.doubts]
    only = lines.get("") if len(lines) == 1 else None
    newest = only.values[last] if only and last not in only.doubts else None
    return Chart(
        title=title,
        svg=_inline(plot.render_tree(), title),
        legend=[] if only else list(lines),
        now="" if newest is None else show(newest),
        letters=[letter for letter in MEANINGS if any(letter in column.marks for column in columns)],
        has_doubts=bool(plot.doubts),
    )


def _tip(column: Column, place: int, lines: dict[str, Line], show: Callable[[float], str]) -> str:
    values = {name: value for name, line in lines.items() if (value := line.values[place]) is not None}
    shown = [f"{name} {show(value)}".strip() for name, value in values.items() if value or len(values) == 1]
    doubts = [line.doubts[place] for line in lines.values() if place in line.doubts]
    return "\n".join([column.tip, *shown, *doubts, *column.marks.values()])


def _dates(columns: Sequence[Column]) -> list[dict[str, object]]:
    places = sorted({round((len(columns) - 1) * step / 4) for step in range(5)})
    first_places = {columns[place].label: place for place in reversed(places)}
    return [{"value": place, "label": label} for label, place in first_places.items()]


def _round_up(value: float) -> float:
    """The next number whose half is round too."""
    if value <= 0:
        return 2
    unit = 10.0 ** math.floor(math.log10(value))
    return next(step * unit for step in (2, 4, 6, 8, 10, 20) if step * unit >= value)


def _is_backdrop(element: ElementTree.Element) -> bool:
    return element.get("class") == "background"


def _inline(root: ElementTree.Element, title: str) -> Markup:
    """The two plot layers alone: no script, style, random id or dated comment."""
    svg = ElementTree.Element("svg", {"viewBox": root.attrib["viewBox"], "role": "img", "aria-label": title})
    svg.extend(group for group in root.iter("g") if group.get("class") in ("plot", "plot overlay"))
    for parent in list(svg.iter("g")):
        parent[:] = [child for child in parent if child.tag not in ("desc", "title") and not _is_backdrop(child)]
    for element in svg.iter():
        for name in element.attrib.keys() & {"d", "x", "y", "cx", "cy", "width", "height"}:
            element.attrib[name] = LONG_DECIMAL.sub(r"\1", element.attrib[name])
    return Markup(ElementTree.tostring(svg, encoding="unicode"))
