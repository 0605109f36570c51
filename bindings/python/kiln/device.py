"""One GPU or CPU."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING

from . import _exchange, _native
from ._dtypes import data_type
from .buffer import Buffer
from .graph import Graph
from .program import Program
from .queue import Queue
from .records import DeviceInfo, DeviceLimits, PoolStats
from .sources import BuildOptions, Path, Sources, native_options, source_of

if TYPE_CHECKING:
    from concurrent.futures import Future

    from typing_extensions import Unpack

    from .runtime import Runtime


class Device:
    """One GPU or CPU, as one backend sees it.

    Attributes:
        runtime: The runtime that it belongs to.
        info: Its description.
        selector: Selects exactly this device, such as "cuda:0".
        backend: The backend's name: "cuda", "opencl" or "host".
    """

    def __init__(
        self, native: _native.Device, runtime: Runtime, info: DeviceInfo
    ) -> None:
        self._native = native
        self.runtime = runtime
        self.info = info
        self.selector = info.selector
        self.backend = info.backend
        # Its queues hold the device, so it holds them weakly. The default one has the key 0.
        self._live_queues: weakref.WeakValueDictionary[int, Queue] = (
            weakref.WeakValueDictionary()
        )
        self._takers = _exchange.takers_of(self)

    @property
    def name(self) -> str:
        """Its name, as the driver reports it."""
        return self.info.name

    @property
    def limits(self) -> DeviceLimits:
        """What it can take."""
        return self.info.limits

    def build(self, source: Sources, **options: Unpack[BuildOptions]) -> Program:
        """Finds the source and its headers, and compiles them unless the cache has the result.

        Args:
            source: A file's name, a Source, or a list of those to link.
            options: See BuildOptions.

        Raises:
            SourceError: A file is missing.
            CompileError: It has the compiler's diagnostics.
        """
        native, resolvers = native_options(options)
        return Program(
            self._native.build(source_of(source)._native, native), self, resolvers
        )

    def build_async(
        self, source: Sources, **options: Unpack[BuildOptions]
    ) -> Future[Program]:
        """The same on another thread, and in a worker process where the backend gains by that."""
        # Imported here, since it takes longer than all of this package.
        from concurrent.futures import ThreadPoolExecutor

        native, resolvers = native_options(options)
        whole = source_of(source)._native
        thread = ThreadPoolExecutor(max_workers=1)
        future = thread.submit(
            lambda: Program(
                self._native.build_in_worker(whole, native), self, resolvers
            )
        )
        thread.shutdown(wait=False)
        return future

    def load(self, bundle: Path) -> Program:
        """Loads the one program of a file that `kiln bundle` made, with no need of its sources."""
        return Program(self._native.load(bundle), self)

    def queue(self) -> Queue:
        """The device's default queue; the same one at every call."""
        queue = self._live_queues.get(0)
        if queue is None:
            queue = self._live_queues[0] = Queue(self._native.queue(), self)
        return queue

    def create_queue(self) -> Queue:
        """Makes another queue. Work on different queues is unordered, unless events order it."""
        queue = Queue(self._native.create_queue(), self)
        self._live_queues[id(queue)] = queue
        return queue

    def create_graph(self) -> Graph:
        """A graph with no steps yet."""
        return Graph(self._native.create_graph(), self)

    def finish(self) -> None:
        """Blocks until the work of all its queues has finished."""
        for queue in self._queues():
            queue.finish()

    def from_dlpack(self, array: object) -> Buffer:
        """A Buffer on another library's contiguous array, with no copy. It keeps the array alive.

        CUDA takes any array that has DLPack or `__cuda_array_interface__`, and the host backend
        one in host memory. Kiln's work on it stays in line with that library's.
        """
        return self._share(array, "the array")

    def _share(self, array: object, name: str) -> Buffer:
        queue = self.queue()
        if _exchange.is_on_gpu(array):
            foreign = _exchange.read_on_gpu(array, queue, name, is_kept=True)
        else:
            foreign = _exchange.read_on_host(array, self, name)
        if self.backend == "cuda" and not foreign.sharer.streams():
            # The library has only ordered this one queue after its work.
            queue.finish()
        native = _native.wrap(
            self._native,
            foreign.address,
            data_type(foreign.dtype),
            foreign.size,
            foreign.owner,
        )
        return Buffer(native, self, foreign.shape, foreign.dtype, [foreign.sharer])

    def pool_stats(self) -> PoolStats:
        """The state of the pool that keeps the memory of dropped buffers for new ones."""
        return PoolStats(*self._native.pool_stats())

    def trim(self) -> None:
        """Gives all that the pool and the algorithms' plans keep back to the driver."""
        self._native.trim()

    def _queues(self) -> list[Queue]:
        default = self.queue()
        return list({default, *self._live_queues.values()})

    def __repr__(self) -> str:
        return f"<kiln.Device {self.selector}: {self.name}>"
