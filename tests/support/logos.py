"""Logos of known geometry, and how far a tracing is from them. All are 200 units wide."""
import io
import re
import subprocess
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from vectors import SVG

NAVY, YELLOW, RED, BLUE, GREEN = "#1d2b53", "#ffd200", "#c8102e", "#2878c8", "#1e8c45"


def polygon(x, y, radii, count, turn=0):
    angles = turn + np.arange(count) * 2 * np.pi / count
    radius = np.resize(radii, count)
    points = " ".join(f"{a:.3f},{b:.3f}" for a, b in
                      zip(x + radius * np.sin(angles), y - radius * np.cos(angles)))
    return f'<polygon points="{points}"'


def text(words, y, size, font):
    return f'<text x="100" y="{y}" font-size="{size}" text-anchor="middle" {font}>{words}</text>'


SANS = 'font-family="DejaVu Sans" font-weight="bold"'
SERIF = 'font-family="DejaVu Serif"'
ONE_COLOR = {
    "star": '<circle cx="100" cy="100" r="84" fill="none" stroke="#000" stroke-width="7"/>'
            + polygon(100, 102, (68, 27), 10) + "/>",
    "gear": polygon(100, 100, (88, 88, 68, 68), 48, 0.1) + '/><circle cx="100" cy="100" r="44" '
            'fill="#fff"/><rect x="78.3" y="84.6" width="43" height="31" rx="8"/>',
    "swash": '<path d="M18 150C30 40 110 10 182 34C120 44 84 80 76 128C110 96 150 96 178 118C130 '
             '120 104 186 18 150Z"/><ellipse cx="150" cy="165" rx="30" ry="13" '
             'transform="rotate(-20 150 165)"/>',
    "sans": text("BOARD", 80, 46, SANS) + text("shop &amp; 48", 130, 32, SANS),
    "serif": text("Regal", 90, 62, SERIF) + text("Baking Co.", 140, 32, SERIF),
}
FOUR_COLORS = {
    "badge": f'<circle cx="100" cy="100" r="90" fill="{NAVY}"/><circle cx="100" cy="100" r="78" '
             f'fill="none" stroke="#fff" stroke-width="3"/>{polygon(100, 102, (62, 25), 10)} '
             f'fill="{YELLOW}"/><circle cx="100" cy="102" r="13" fill="{RED}"/>',
    "hills": f'<rect x="14.4" y="20.2" width="171" height="160" rx="22" fill="{BLUE}"/>'
             f'<circle cx="132" cy="76" r="30" fill="{YELLOW}"/><path fill="{NAVY}" '
             'd="M28 160L78 62L108 118L128 92L172 160Z"/>',
    "label": f'<path fill="{RED}" d="M10 60H190L172 100L190 140H10L28 100Z"/><g fill="#fff">'
             f'{text("SALE", 115, 42, SANS)}</g><g fill="{NAVY}">{text("today", 175, 30, SANS)}'
             f'</g>{polygon(100, 32, (22, 11), 12)} fill="{GREEN}"/>',
}


def document(shapes, height=200, ground="#fff"):
    return (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 {height}"><rect '
            f'width="200" height="{height}" fill="{ground}"/>{shapes}</svg>').encode()


def rendered(svg, width, height=None, ground="#fff"):
    png = subprocess.check_output(
        ["rsvg-convert", "-b", ground, "-w", str(width), "-h", str(height or width)], input=svg)
    return Image.open(io.BytesIO(png))


def as_jpeg(image, quality=75):
    file = io.BytesIO()
    image.convert("RGB").save(file, "JPEG", quality=quality)
    return Image.open(file)


def colors_of(svg):
    return sorted({"#ffffff", "#000000" if b"fill=\"#1" not in svg else "#ffffff",
                   *re.findall(r'"(#\w{6})"', svg.decode())})


def nearest_color(image, colors):
    """For each pixel, by its index."""
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes.fromhex("".join(color[1:] for color in colors)))
    return np.asarray(image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE))


def wrong_area(truth, traced, size):
    """The area that has another colour, as a share of what is not the white ground."""
    colors = colors_of(truth)
    true, found = (nearest_color(rendered(svg, size), colors) for svg in (truth, traced))
    return (true != found).sum() / (true != colors.index("#ffffff")).sum()


def loops(group):
    """The letters of the commands of each loop in an element of our SVG."""
    found = ["L" * len(each.get("points").split()) for each in group.iter(SVG + "polygon")]
    for path in group.iter(SVG + "path"):
        found += ["".join(re.findall("[LC]", loop)) for loop in path.get("d").split("M")[1:]]
    return found


def segments(svg):
    return sum(map(len, loops(ElementTree.fromstring(svg))))
