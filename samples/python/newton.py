"""Draws the basins of Newton's method for z^3 = 1, as a PPM picture."""

import argparse
from pathlib import Path

import kiln
import numpy as np

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("picture", nargs="?", type=Path, default="newton.ppm")
parser.add_argument("--size", type=int, default=800, help="its width and height")
parser.add_argument("--device", help='a selector, such as "cuda" or "host"')
options = parser.parse_args()
size = options.size

device = kiln.Runtime().device(options.device)
newton = device.build(Path(__file__).with_name("newton.cl")).kernel("newton")

queue = device.queue()
pixels = queue.allocate((size, size, 3), np.uint8)
view = {"corner": -1.5 - 1.5j, "pixel_size": 3 / size, "steps": 40}
queue.launch(newton, (size, size), view=view, pixels=pixels)

options.picture.write_bytes(
    b"P6\n%d %d\n255\n" % (size, size) + queue.download(pixels).tobytes()
)
print(f"Drew {options.picture} on {device.name}")
