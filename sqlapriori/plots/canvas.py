"""What all charts share: the figure, its heading, its colours, and users' text."""

import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import Any, cast

import numpy as np
from matplotlib import font_manager, pyplot, rcParams
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.textpath import text_to_path

from sqlapriori.terminal import printable

INK, SOFT, LINE, PALE, ACCENT = "#17212e", "#5b6778", "#dfe5ec", "#e5eefc", "#2f6fd0"
FONT_SIZE = 9
_BLUES = ["#b5d0f3", "#5c98e6", "#2458b8", "#0f2560"]
_STYLE: Any = {
    "font.size": FONT_SIZE,
    "text.parse_math": False,
    "text.usetex": False,
    **dict.fromkeys(["figure.facecolor", "axes.facecolor"], "white"),
    **dict.fromkeys(["text.color", "xtick.labelcolor", "ytick.labelcolor"], INK),
    **dict.fromkeys(["axes.edgecolor", "grid.color", "xtick.color", "ytick.color"], LINE),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "axes.grid"], False),
    **dict.fromkeys(["xtick.labelsize", "ytick.labelsize", "axes.labelsize", "legend.fontsize"], FONT_SIZE),
    "axes.labelcolor": SOFT,
    "axes.axisbelow": True,
}


class Chart(Figure):
    """A figure that a notebook shows once, and that does not warn of each letter its fonts lack."""

    def draw(self, renderer: Any) -> None:
        with _no_glyph_warnings():
            super().draw(renderer)

    def get_tightbbox(self, *args: Any, **kwargs: Any) -> Any:
        with _no_glyph_warnings():
            return super().get_tightbbox(*args, **kwargs)

    def _ipython_display_(self) -> None:
        from IPython.display import Image, display

        picture = BytesIO()
        self.savefig(picture, format="png", dpi=192)
        pyplot.close(self)  # or the end of the cell would show it again
        cast(Any, display)(cast(Any, Image)(picture.getvalue(), retina=True, alt=self.get_label()))


@contextmanager
def _no_glyph_warnings() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+ .*missing from|Matplotlib currently does not support")
        yield


@contextmanager
def house_style() -> Iterator[None]:
    # Not rc_context: that would also undo what a kernel's backend sets as the first figure loads it.
    before: Any = {key: rcParams[key] for key in _STYLE} | {"font.family": rcParams["font.family"]}
    rcParams.update(_STYLE)
    try:
        with _no_glyph_warnings():
            yield
    finally:
        rcParams.update(before)


def new_chart(title: str, caption: str, width: float, height: float) -> tuple[Chart, Axes]:
    """A figure with a heading above a plot of about this many inches, labels included."""
    width = max(width, 6.0, text_width(title) / 72 * 1.65 + 0.4)
    lines = textwrap.wrap(printable(caption), int((width - 0.3) * 14.5))
    heading = 0.48 + 0.17 * len(lines)
    total = height + heading
    chart = cast(Chart, pyplot.figure(FigureClass=Chart, figsize=(width, total), layout="constrained"))
    chart.set_label(title)
    cast(Any, chart.get_layout_engine()).set(rect=(0, 0, 1, height / total), w_pad=0.14, h_pad=0.08)
    left = 0.14 / width
    chart.text(left, 1 - 0.14 / total, title, size=13, weight="bold", va="top")
    chart.text(left, 1 - 0.42 / total, "\n".join(lines), color=SOFT, va="top", linespacing=1.35)
    return chart, chart.add_subplot()


def notice(title: str, reason: str) -> Chart:
    chart, axes = new_chart(title, reason, 6, 0.4)
    axes.set_axis_off()
    return chart


def fitted(text: str, letters: int, lines: int = 1) -> str:
    """A name wrapped to a few lines. What is still too long loses its middle, as names differ at the ends."""
    text = printable(text)
    for kept in range(min(len(text), letters * lines), 0, -1):
        cut = text if kept == len(text) else f"{text[: kept // 2]}\N{HORIZONTAL ELLIPSIS}{text[-kept // 2 :]}"
        if len(wrapped := textwrap.wrap(cut, letters)) <= lines:
            return "\n".join(wrapped)
    return text


def text_width(*texts: str) -> float:
    """The widest line, in points."""
    font, lines = font_manager.FontProperties(), "\n".join(texts).split("\n")
    return max(text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] for line in lines)


def choose_fonts(texts: Iterable[str]) -> None:
    """Add installed fonts for the letters that the usual one lacks, until the house style ends."""
    missing = {ord(letter) for text in texts for letter in printable(text)}
    missing -= (
        font_manager.get_font(font_manager.findfont(font_manager.FontProperties())).get_charmap().keys()
    )
    families = list(rcParams["font.family"])
    for entry in sorted(font_manager.fontManager.ttflist, key=lambda entry: "Sans" not in entry.name):
        if missing and entry.style == "normal" and not entry.name.replace(" ", "").count("LastResort"):
            with suppress(OSError, RuntimeError):  # a font that was removed, or that FreeType cannot scale
                if found := missing & font_manager.get_font(entry.fname).get_charmap().keys():
                    families.append(entry.name)
                    missing -= found
    rcParams["font.family"] = families
    if missing:
        letters = "".join(map(chr, sorted(missing)[:5]))
        message = f"No font that matplotlib knows has {letters!r}. Install one, such as Noto Sans CJK."
        warnings.warn(message, stacklevel=1)  # from one place, so Python shows it once


def lift_colours(lifts: Sequence[float]) -> ScalarMappable:
    """Blue deepens with lift, on a log scale. Lift below 1 is orange."""
    positive = [lift for lift in lifts if lift > 0] or [0.5]
    low, high = min(positive), max(positive)
    if min(lifts) >= 1:
        colours = _BLUES
        low, high = (low, high) if high > low * 1.02 else (max(low / 1.5, 1), high * 1.5)
        return ScalarMappable(LogNorm(low, high, clip=True), LinearSegmentedColormap.from_list("", colours))
    low, high = min(low, 0.8), max(high, 1.25)
    chance = float(np.log(1 / low) / np.log(high / low))
    stops = [(0, "#d9730d"), *zip(np.linspace(chance, 1, 4), ["#dcdfe4", *_BLUES[1:]], strict=True)]
    scale = LinearSegmentedColormap.from_list("", stops).with_extremes(bad="#d9730d")
    return ScalarMappable(LogNorm(low, high, clip=True), scale)


def share_colours(shares: Sequence[float]) -> ScalarMappable:
    return ScalarMappable(
        Normalize(0, max(shares) or 1), LinearSegmentedColormap.from_list("", [PALE, *_BLUES])
    )


def add_scale(axes: Axes, colours: ScalarMappable, title: str, written: Callable[[float], str]) -> None:
    """A small colour bar beside the plot."""
    height = axes.figure.bbox.height / axes.figure.dpi
    bar = axes.figure.colorbar(colours, ax=axes, shrink=min(1, 2.2 / height), aspect=16, pad=0.02)
    ticks = {written(tick): tick for tick in cast(Any, colours.norm).inverse(np.linspace(0, 1, 4))}
    bar.set_ticks(list(ticks.values()), labels=list(ticks))
    bar.minorticks_off()
    bar.ax.set_title(title, size=FONT_SIZE, color=SOFT, loc="left", pad=10)
    bar.ax.spines[:].set_visible(False)


def lift_text(lift: float) -> str:
    return f"{lift:,.{0 if lift >= 9.95 else 1 if lift >= 1.095 else 2}f}"
