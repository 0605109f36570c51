"""DLPack and `__cuda_array_interface__`. On a GPU, the slow side always goes first, so that the
result is wrong unless Kiln orders the streams."""

import contextlib
import gc
import os
import weakref

import kiln
import numpy as np
import pytest

TURNS = 3_000_000


def program_on(device):
    return device.build(os.path.join(os.path.dirname(__file__), "kernels.cl"))


@pytest.fixture(scope="module")
def host(runtime):
    return runtime.device("host")


def test_numpy_shares_a_buffer_of_the_host_and_sees_each_launch(host):
    queue, slow_add = host.queue(), program_on(host).kernel("slow_add")
    buffer = queue.upload(np.zeros((2, 2), np.float32))
    row = buffer[1:]
    other = host.create_queue()
    other.launch(slow_add, 1, buffer, 1, TURNS)
    array = np.from_dlpack(buffer)
    assert array.tolist() == [[1, 0], [0, 0]]
    queue.launch(slow_add, 1, row, 2, TURNS)
    assert array.tolist() == [[1, 0], [2, 0]]
    del buffer, row
    queue.fill(queue.allocate((2, 2), np.float32), 9)
    queue.finish()
    assert array.tolist() == [[1, 0], [2, 0]]


def test_the_host_works_on_a_numpy_array_and_keeps_it_alive(host):
    queue, program = host.queue(), program_on(host)
    array = np.zeros(5, np.float32)
    buffer = host.from_dlpack(array[1:])
    graph = host.create_graph()
    graph.launch(program.kernel("slow_add"), 1, buffer, 2, TURNS)
    queue.replay(graph)
    assert array.tolist() == [0, 2, 0, 0, 0]
    with pytest.raises(kiln.ArgumentError, match="not a multiple of 8"):
        queue.launch(program.kernel("imaginary"), 1, buffer, buffer)
    alive = weakref.ref(array)
    del array, buffer
    assert alive() is not None
    del graph
    gc.collect()
    assert alive() is None


def test_two_buffers_on_one_array_are_known_to_overlap(host):
    queue = host.queue()
    square = np.arange(4096, dtype=np.int32).reshape(64, 64)
    expected = square.T.copy()
    kiln.algorithms.transpose(queue, host.from_dlpack(square), host.from_dlpack(square))
    assert np.array_equal(square, expected)
    with pytest.raises(
        kiln.ArgumentError, match="the destination overlaps copy: the source"
    ):
        queue.copy(host.from_dlpack(square[:-1]), host.from_dlpack(square[1:]))


def test_what_cant_be_shared_as_it_is_is_refused(host):
    square = np.zeros((2, 2), np.float32)
    for array, message in [
        (square.T, "not contiguous"),
        (square.astype(">f4"), "byte order"),
        ([1], "the array"),
    ]:
        with pytest.raises(kiln.ArgumentError, match=message):
            host.from_dlpack(array)
    square.flags.writeable = False
    frozen = host.from_dlpack(square)
    with pytest.raises(kiln.ArgumentError, match="read-only"):
        host.queue().fill(frozen[:1], 1)
    assert kiln.algorithms.reduce(host.queue(), frozen) == 0
    for buffer in (frozen, host.queue().allocate(1, [("a", "f4")])):
        with pytest.raises(BufferError):
            buffer.__dlpack__()


def test_any_device_gives_numpy_a_copy_if_it_asks_for_one(device, queue):
    buffer = queue.upload(np.int16([1, 2]))
    copied = np.from_dlpack(buffer, device="cpu", copy=True)
    queue.fill(buffer, 0)
    queue.finish()
    assert copied.tolist() == [1, 2]
    assert hasattr(buffer, "__cuda_array_interface__") == (device.backend == "cuda")
    if device.backend != "host":
        with pytest.raises(BufferError):
            np.from_dlpack(buffer, device="cpu", copy=False)


@pytest.fixture(scope="module")
def gpu(runtime):
    found = runtime.devices("cuda")
    if not found:
        pytest.skip("sharing with CuPy and PyTorch: there is no CUDA device")
    return found[0]


class Cupy:
    def __init__(self):
        self.module = cupy = pytest.importorskip("cupy")
        self.from_dlpack, self.from_interface = cupy.from_dlpack, cupy.asarray
        text = 'extern "C" __global__ void nap() { for (int i = 0; i < 50; ++i) __nanosleep(1000000); }'
        self.nap_kernel = cupy.RawKernel(text, "nap")

    def zeros(self, *shape):
        return self.module.zeros(shape, "f4")

    def nap(self):
        self.nap_kernel((1,), (1,), ())

    def own_stream(self):
        return self.module.cuda.Stream(non_blocking=True)


class Torch:
    def __init__(self):
        self.module = torch = pytest.importorskip("torch")
        self.from_dlpack = torch.from_dlpack
        self.from_interface = lambda array: torch.as_tensor(array, device="cuda")

    def zeros(self, *shape):
        return self.module.zeros(shape, device="cuda")

    def nap(self):
        self.module.cuda._sleep(100_000_000)

    def own_stream(self):
        return self.module.cuda.stream(self.module.cuda.Stream())


@pytest.fixture(params=["default stream", "own stream"])
def peer(request, library):
    with (
        library.own_stream()
        if request.param == "own stream"
        else contextlib.nullcontext()
    ):
        yield library


@pytest.fixture(scope="module", params=[Cupy, Torch])
def library(request, gpu):
    return request.param()


class OnlyDlpack:
    def __init__(self, array):
        self.array = array

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()

    def __dlpack__(self, **settings):
        return self.array.__dlpack__(**settings)


def take_turns(peer, array, add_five):
    """The second round finds all kernels loaded. Loading one would wait for the device."""
    for expected in (20, 20 * 4 + 20):
        peer.nap()
        array *= 2
        array += 5
        add_five()
        array *= 2
        assert array.tolist() == [expected] * 4


@pytest.mark.parametrize("way", ["argument", "only DLPack", "from_dlpack", "graph"])
def test_kiln_works_in_line_on_a_peers_array(gpu, peer, way):
    queue, slow_add = gpu.create_queue(), program_on(gpu).kernel("slow_add")
    array = peer.zeros(4)
    given = {"only DLPack": OnlyDlpack, "from_dlpack": gpu.from_dlpack}.get(
        way, lambda same: same
    )(array)
    if way == "graph":
        graph = gpu.create_graph()
        graph.launch(slow_add, 4, given, 5, TURNS)
        take_turns(peer, array, lambda: queue.replay(graph))
    else:
        take_turns(peer, array, lambda: queue.launch(slow_add, 4, given, 5, TURNS))


@pytest.mark.parametrize("way", ["from_dlpack", "from_interface"])
def test_a_peer_works_in_line_on_kilns_buffer(gpu, peer, way):
    queue, slow_add = gpu.create_queue(), program_on(gpu).kernel("slow_add")
    buffer = queue.upload(np.full(4, -1, np.float32))
    queue.launch(slow_add, 4, buffer, 1, TURNS)
    array = getattr(peer, way)(buffer)
    assert array.tolist() == [0] * 4
    take_turns(peer, array, lambda: queue.launch(slow_add, 4, buffer, 5, TURNS))
    assert queue.download(buffer).tolist() == [100] * 4
    buffer = None
    gpu.trim()
    assert array.tolist() == [100] * 4


def test_a_launch_on_a_peers_array_doesnt_wait(gpu, peer):
    queue, slow_add = gpu.queue(), program_on(gpu).kernel("slow_add")
    array = peer.zeros(4)
    queue.launch(slow_add, 4, array, 1, 20 * TURNS)
    assert not queue.record().done()
    assert kiln.algorithms.reduce(queue, array[1:]) == 3


def test_an_algorithm_may_write_over_the_peers_array_that_it_reads(gpu, library):
    square = np.arange(2048 * 2048, dtype=np.int32).reshape(2048, 2048)
    array = library.from_dlpack(gpu.queue().upload(square))
    kiln.algorithms.transpose(gpu.queue(), array, array)
    assert np.array_equal(gpu.queue().download(array), square.T)


def test_a_peers_array_is_never_misread(gpu, library):
    queue, saxpy = gpu.queue(), program_on(gpu).kernel("saxpy")
    y = library.zeros(4)
    for x, message in [
        (library.zeros(8)[::2], "'x' is not contiguous"),
        (library.zeros(2, 2).T, "'x' is not contiguous"),
        (OnlyDlpack(library.zeros(8)[::2]), "'x' is not contiguous"),
        (y > 0, "'x' is 'global const float\\*', but got Buffer<bool>"),
    ]:
        with pytest.raises(kiln.ArgumentError, match=message):
            queue.launch(saxpy, 4, 1, x, y)
    queue.launch(saxpy, 0, 1, library.zeros(0), y)
    with pytest.raises(kiln.ArgumentError, match="lies in CUDA memory"):
        gpu.runtime.device("host").queue().fill(y, 1)


def test_what_pytorch_only_pretends_is_refused(gpu):
    torch = pytest.importorskip("torch")
    queue = gpu.queue()
    ones = torch.ones(2, device="cuda")
    for tensor in ((ones * 1j).conj(), ones.clone().requires_grad_(), ones.bfloat16()):
        with pytest.raises(kiln.ArgumentError, match="reduce: '"):
            kiln.algorithms.reduce(queue, tensor)
    on_host = torch.tensor([3, 1, 2])
    kiln.algorithms.sort(queue, on_host)
    assert on_host.tolist() == [1, 2, 3]
