"""Threads, the interpreter's exit, and what the package tells its readers."""

import ast
import gc
import inspect
import pathlib
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import kiln
import numpy as np
import pytest

SAMPLES = pathlib.Path(__file__).parents[3] / "samples"
KERNELS = pathlib.Path(__file__).with_name("kernels.cl")


def lets_others_run(call):
    """Python never switches threads by itself here, so the other runs only if `call` lets it."""
    go, ran = threading.Event(), []
    thread = threading.Thread(target=lambda: ran.append(go.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        go.set()
        call()
        return bool(ran)
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_waiting_and_compiling_release_the_gil(one_device):
    queue = one_device.queue()
    slow_add = one_device.build(KERNELS).kernel("slow_add")
    y = queue.upload(np.zeros(1, np.float32))
    assert not lets_others_run(lambda: sum(range(1_000_000)))
    for wait in (
        lambda end: queue.finish(),
        lambda end: end.wait(),
        lambda end: queue.download(y),
    ):
        queue.launch(slow_add, 1, y, 1, 20_000_000)
        end = queue.record()
        assert lets_others_run(lambda: wait(end))
    source = kiln.Source.from_text("kernel void compiled_without_the_gil() {}")
    assert lets_others_run(lambda: one_device.build(source))


def test_threads_share_a_kernel_and_a_queue(queue, kernels):
    saxpy = kernels.kernel("saxpy")
    x = queue.upload(np.ones(8, np.float32))

    def work(a):
        y = queue.upload(np.zeros(8, np.float32))
        for _ in range(200):
            queue.launch(saxpy, 8, a, x, y)
        return queue.download(y).tolist()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(work, range(8))) == [[200 * a] * 8 for a in range(8)]


def test_dropped_objects_give_their_memory_back_with_no_collector(one_device):
    device = kiln.Runtime().device(one_device.selector)
    saxpy = device.build(KERNELS).kernel("saxpy")
    gc.disable()
    try:
        queue, graph = device.create_queue(), device.create_graph()
        y = queue.allocate(1000, np.float32)
        queue.launch(saxpy, 4, 1, np.ones(4), np.ones(4, np.float32))
        graph.launch(saxpy, 4, 1, y, y[4:])
        assert device.pool_stats().in_use == 4000
        del y, graph
        assert device.pool_stats().in_use == 0
    finally:
        gc.enable()


ENDINGS = {
    "work in flight": "queue.launch(slow_add, 1, y, 1, 30_000_000)",
    "cycles and a caught error": """
        runtime.add_resolver(lambda name: runtime and None)
        cycle = [y, queue, device.create_graph(), queue.record()]
        cycle.append(cycle)
        try:
            device.build("absent.cl")
        except kiln.SourceError as error:
            kept = error
        """,
    "shared memory": """
        host = runtime.device("host")
        theirs = host.from_dlpack(np.ones(4))
        ours = np.from_dlpack(theirs)
        unused = host.queue().allocate(4, "f4").__dlpack__()
        """,
    "a daemon thread that waits": """
        import threading
        def work():
            while True:
                queue.launch(slow_add, 1, y, 1, 1000)
                queue.finish()
                started.set()
        started = threading.Event()
        threading.Thread(target=work, daemon=True).start()
        started.wait()
        """,
    "a fork": """
        import warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        if os.fork() == 0:
            try:
                queue.finish()
            except kiln.DeviceError:
                raise SystemExit(0)
            raise SystemExit(1)
        assert os.wait()[1] == 0
        """,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_interpreter_ends_with_no_crash_and_no_report_of_a_leak(
    device, kernels, run_python, ending
):
    start = f"""
        import kiln, numpy as np
        runtime = kiln.Runtime()
        device = runtime.device({device.selector!r})
        queue = device.queue()
        slow_add = device.build({str(KERNELS)!r}).kernel("slow_add")
        y = queue.upload(np.zeros(1, np.float32))
        """
    script = f"{start}{ENDINGS[ending]}\n        print('end')"
    # A daemon thread never gives up what its frames hold.
    assert run_python(script, reports_leaks="daemon" not in ending) == "end\n"


def test_the_samples_run(run_python, tmp_path):
    assert run_python(SAMPLES / "python" / "saxpy.py") == "[1. 3. 5. 7.] 16.0\n"
    run_python(SAMPLES / "python" / "newton.py", "--size", "90", "newton.ppm")
    header, _, pixels = (tmp_path / "newton.ppm").read_bytes().partition(b"255\n")
    assert header == b"P6\n90 90\n"
    # At each of the three roots, that root's colour is the strongest.
    picture = np.frombuffer(pixels, np.uint8).reshape(90, 90, 3)
    assert [picture[at].argmax() for at in ((45, 75), (70, 30), (19, 30))] == [0, 1, 2]


def test_objects_say_what_they_are(device, queue, kernels):
    on = f"on {device.selector}>"
    assert repr(queue.allocate((2, 3), "f4")) == f"<kiln.Buffer (2, 3) of float32 {on}"
    declared = "saxpy(float a, global const float* x, global float* y)"
    assert repr(kernels.kernel("saxpy")) == f"<kiln.Kernel {declared} {on}"
    assert device.name in repr(device) and "saxpy" in repr(kernels)
    assert device.queue() is queue and device.runtime.device(device.selector) is device


def test_all_that_is_public_has_a_docstring_and_a_repr():
    for module in (kiln, kiln.algorithms):
        for name in module.__all__:
            item = getattr(module, name)
            assert item.__doc__, name
            if inspect.isclass(item):
                assert item.__repr__ is not object.__repr__, name
                for member, part in vars(item).items():
                    is_code = inspect.isfunction(part) or isinstance(
                        part, property | staticmethod
                    )
                    assert member.startswith("_") or not is_code or part.__doc__, (
                        name,
                        member,
                    )


def test_the_stub_lists_what_the_native_module_has():
    def check(body, native):
        listed = {getattr(node, "name", None): node for node in body}
        for node in body:
            for target in getattr(node, "targets", [getattr(node, "target", None)]):
                listed[getattr(target, "id", None)] = node
        names = {name for name in listed if name and not name.startswith("_")}
        assert names == {
            name for name in vars(native) if not name.startswith("_")
        }, native
        for name in names:
            if isinstance(listed[name], ast.ClassDef):
                check(listed[name].body, getattr(native, name))

    stub = pathlib.Path(kiln.__file__).with_name("_native.pyi")
    check(ast.parse(stub.read_text()).body, kiln._native)
