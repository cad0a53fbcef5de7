"""Line charts as inline SVG. dashboard.css styles them, so they follow the colour scheme."""

import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

import pygal
from markupsafe import Markup
from pygal.etree import etree

etree.to_etree()  # pygal would use lxml where that is installed

LONG_DECIMAL = re.compile(r"(\.\d)\d+")
MARK_LETTERS = {"prompt": "P", "model": "M", "cases": "C", "opencode": "O"}
DOTS_UP_TO = 30


class Column(NamedTuple):
    """One place on the x axis: a run, or several."""

    label: str
    tip: str
    marks: dict[str, str]
    link: str = ""


class Chart(NamedTuple):
    title: str
    svg: Markup
    legend: list[str]
    now: str


class _Lines(pygal.XY):  # type: ignore[misc]
    """pygal's tooltips need a script from another host, so each column gets a native one."""

    def _plot(self) -> None:
        super()._plot()
        layer, node, height = self.nodes["overlay"], self.svg.node, self.view.height
        width = min(self.view.x(1) - self.view.x(0), self.view.width)
        free = -math.inf
        for index, column in enumerate(self.columns):
            x = self.view.x(index)
            if column.marks:
                node(layer, "path", d=f"M{x} 0v{height}", class_="mark")
                letters = "".join(MARK_LETTERS[kind] for kind in column.marks)
                if x - 5 * len(letters) > free:
                    node(layer, "text", x=x, y=-4, class_="mark").text = letters
                    free = x + 5 * len(letters)
            parent = ElementTree.SubElement(layer, "a", href=column.link, tabindex="-1") if column.link else layer
            node(node(parent, "rect", x=x - width / 2, width=width, height=height), "title").text = column.tip


def chart(
    title: str,
    columns: Sequence[Column],
    lines: dict[str, list[float | None]],
    show: Callable[[float], str],
    *,
    top: float | None = None,
    joined: bool = True,
    width: int = 560,
) -> Chart | None:
    """None when there is nothing to draw. `top` fixes the upper end of the axis; the lower is always 0."""
    values = [value for line in lines.values() for value in line if value is not None]
    if not values:
        return None
    top = top or _round_up(max(values))
    last = len(columns) - 1
    graph = _Lines(
        width=width, height=170, margin=4, margin_top=18, margin_right=22, margin_left=14, spacing=4,
        css=[], js=[], no_prefix=True, show_legend=False, truncate_label=-1,
        range=(0, top), xrange=(0, last) if last else (-1, 1), stroke=joined, dots_size=2.5,
    )  # fmt: skip
    graph.x_labels = _dates(columns)
    graph.y_labels = [{"value": top * part, "label": show(top * part)} for part in (0, 0.5, 1)]
    for name, line in lines.items():
        dots = [(index, value) for index, value in enumerate(line) if value is not None]
        graph.add(name, dots, show_dots=not joined or len(dots) == 1 or len(columns) <= DOTS_UP_TO)
    named = len(lines) > 1 or "" not in lines
    graph.columns = [column._replace(tip=_tip(column, index, lines, show)) for index, column in enumerate(columns)]
    newest = None if named else lines[""][-1]
    now = "" if newest is None else show(newest)
    return Chart(title, _inline(graph.render_tree(), title), list(lines) if named else [], now)


def _tip(column: Column, index: int, lines: dict[str, list[float | None]], show: Callable[[float], str]) -> str:
    there = {name: value for name, line in lines.items() if (value := line[index]) is not None}
    shown = [f"{name} {show(value)}".strip() for name, value in there.items() if value or len(there) == 1]
    return "\n".join([column.tip, *shown, *column.marks.values()])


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


def _inline(root: ElementTree.Element, title: str) -> Markup:
    """The two plot layers alone: no script, style, random id or dated comment."""
    svg = ElementTree.Element("svg", {"viewBox": root.attrib["viewBox"], "role": "img", "aria-label": title})
    svg.extend(group for group in root.iter("g") if group.get("class") in ("plot", "plot overlay"))
    for parent in list(svg.iter("g")):
        parent[:] = [c for c in parent if c.tag not in ("desc", "title") and c.get("class") != "background"]
    for element in svg.iter():
        for name in element.attrib.keys() & {"d", "x", "y", "cx", "cy", "width", "height"}:
            element.attrib[name] = LONG_DECIMAL.sub(r"\1", element.attrib[name])
    return Markup(ElementTree.tostring(svg, encoding="unicode"))
