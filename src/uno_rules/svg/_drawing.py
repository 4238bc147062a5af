"""The few SVG elements that the pictures are made of."""

import html
import unicodedata

from ._glyphs import GLYPHS, SHAPES

_PEN = 17
_GAP = 30  # between two glyphs, of which the pen takes its own width


def picture(width: float, height: float, title: str, *parts: str) -> str:
    size = f'width="{width:g}" height="{height:g}" viewBox="0 0 {width:g} {height:g}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img">'
    return f"{opening}<title>{_escaped(title)}</title>{''.join(parts)}</svg>"


def placed(x: float, y: float, scale: float, *parts: str) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f}) scale({scale:.3f})">{"".join(parts)}</g>'


def box(x: float, y: float, width: float, height: float, radius: float, paint: str) -> str:
    size = f'width="{width:g}" height="{height:g}"'
    return f'<rect x="{x:g}" y="{y:g}" {size} rx="{radius}" {paint}/>'


def shape(character: str, x: float, y: float, size: float, fill: str, opacity: float = 1) -> str:
    """Draw a colour's shape, with its middle at this point."""
    paint = f'fill="{fill}" fill-opacity="{opacity}" fill-rule="evenodd"'
    return placed(x, y, size / 100, f'<path d="{SHAPES[character]}" {paint}/>')


def sign(characters: str, x: float, y: float, height: float, widest: float, ink: str) -> str:
    """Draw a sign, centred on this point. If it has an unknown character, set it as text."""
    if not set(characters.upper()) <= GLYPHS.keys():
        size = min(height * 1.2, widest * 1.6 / width_of(characters))
        return text(characters, x, y + size * 0.35, size, ink)
    paths, left = [], 0
    for width, path in map(GLYPHS.__getitem__, characters.upper()):
        paths.append(f'<path transform="translate({left} 0)" d="{path}"/>')
        left += width + _GAP
    span = left - _GAP
    scale = min(height / 100, widest / (span + _PEN))
    pen = f'stroke="{ink}" stroke-width="{_PEN}" stroke-linecap="round" stroke-linejoin="round"'
    group = f'<g fill="none" {pen}>{"".join(paths)}</g>'
    return placed(x - span * scale / 2, y - 50 * scale, scale, group)


def text(words: str, x: float, y: float, size: float, ink: str) -> str:
    """Write one line, with the middle of its baseline at this point."""
    font = f'font-family="system-ui, sans-serif" font-size="{size:.1f}" font-weight="600"'
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="middle"'
    return f'<text {place} {font} fill="{ink}">{_escaped(words)}</text>'


def lines(words: str, x: float, y: float, size: float, widest: float, ink: str) -> str:
    """Write text on at most two lines around this height. The letters shrink if they must."""
    rows = [words]
    if width_of(words) * size * 0.6 > widest and len(words) > 1:
        breaks = [place for place, character in enumerate(words) if character in " -"]
        middle = min(breaks, key=lambda place: abs(place - len(words) / 2), default=None)
        if middle is not None:
            rows = [words[: middle + 1].strip(), words[middle + 1 :]]
    size = min(size, widest / 0.6 / max(1, *map(width_of, rows)))
    first = y + size * (0.35 - 0.6 * (len(rows) - 1))
    return "".join(text(row, x, first + 1.2 * size * n, size, ink) for n, row in enumerate(rows))


def width_of(words: str) -> int:
    """Measure text in narrow letters. A wide character counts as two."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in words)


def _escaped(words: str) -> str:
    """XML has no way to write some characters, so those are left out."""
    return html.escape("".join(c for c in words if c >= " " and c not in "\ufffe\uffff"))
