"""The smallest whole program: y = a * x + y, and the sum of that."""

import kiln
import numpy as np

SOURCE = """
kernel void saxpy(float a, global const float* x, global float* y) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
}
"""

device = kiln.Runtime().device()
saxpy = device.build(kiln.Source.from_text(SOURCE)).kernel("saxpy")

queue = device.queue()
x = queue.upload(np.arange(4, dtype=np.float32))
y = queue.allocate(4, np.float32)
queue.fill(y, 1)
queue.launch(saxpy, 4, 2.0, x, y)
print(queue.download(y), kiln.algorithms.reduce(queue, y))
