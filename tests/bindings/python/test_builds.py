import json
import pickle

import kiln
import numpy as np
import pytest

STORE = "kernel void store(global float* out) { *out = VALUE; }"


def stored(program):
    out = np.zeros(1, np.float32)
    program.device.queue().launch(program.kernel("store"), 1, out)
    return out[0]


def test_a_file_is_found_through_a_configuration_and_then_cached(one_device, tmp_path):
    (tmp_path / "kernels é").mkdir()
    (tmp_path / "kernels é" / "store.cl").write_text(STORE)
    settings = {"search_paths": ["kernels é"], "device": one_device.selector}
    (tmp_path / "kiln.json").write_text(json.dumps(settings))
    first = (
        kiln.Runtime(config=tmp_path / "kiln.json")
        .device()
        .build("store.cl", defines={"VALUE": 4})
    )
    assert (stored(first), first.report.origin) == (4, "compiled")
    del first
    runtime = kiln.Runtime(settings | {"search_paths": [tmp_path / "kernels é"]})
    assert (
        runtime.device().build("store.cl", options="-D VALUE=4").report.origin
        == "cache"
    )


def test_a_define_keeps_its_type(one_device):
    defines = {"A": 1, "B": 2**40, "C": np.float32(0.1), "D": "x", "E": None, "F": True}
    source = (
        "kernel void store(global float* D) { *x = sizeof A + sizeof B + C + E + F; }"
    )
    program = one_device.build(kiln.Source.from_text(source), defines=defines)
    assert stored(program) == np.float32(12) + np.float32(0.1) + 2


def test_resolvers_are_functions_or_mappings_and_are_asked_at_every_build(one_device):
    runtime = kiln.Runtime()
    files = {"value.h": b"#define VALUE 1"}
    runtime.add_resolver(files)
    device = runtime.device(one_device.selector)
    own = [
        lambda name: '#include "value.h"\n' + STORE if name == "lib/store.cl" else None
    ]
    program = device.build("lib/store.cl", resolvers=own)
    del own, runtime
    files["value.h"] = "#define VALUE 2"
    assert (stored(program), stored(program.rebuild())) == (1, 2)


@pytest.mark.parametrize(
    "resolver, message",
    [
        (lambda name: 1 / 0, "ZeroDivisionError"),
        (lambda name: 5, "not int"),
        (lambda name: None, "absent.cl"),
    ],
)
def test_a_resolver_that_fails_gives_a_source_error(one_device, resolver, message):
    with pytest.raises(kiln.SourceError, match=message):
        one_device.build("absent.cl", resolvers=[resolver])


def test_a_compile_error_has_its_diagnostics_and_survives_pickling(device):
    source = kiln.Source.from_text(
        b"// \xff\nkernel void k() {\n    oops = 1; // \xe9\n}", "bad.cl"
    )
    with pytest.raises(kiln.CompileError) as caught:
        device.build(source)
    error = pickle.loads(pickle.dumps(caught.value))
    first = next(each for each in error.diagnostics if each.severity == "error")
    assert (first.file, first.line, first.column) == ("bad.cl", 3, 5)
    assert "oops" in first.message and "oops" in error.log and str(first) in str(error)
    assert (error.code, error.backend) == (
        kiln.ErrorCode.compile_failed,
        device.backend,
    )


def test_each_kind_of_mistake_has_its_class(runtime, one_device, tmp_path):
    source = kiln.Source.from_text(STORE)
    for kind, message, call in [
        (kiln.ConfigError, "no_such_key", lambda: kiln.Runtime({"no_such_key": 1})),
        (
            kiln.ConfigError,
            "absent.json",
            lambda: kiln.Runtime(tmp_path / "absent.json"),
        ),
        (kiln.ConfigError, "bouds", lambda: kiln.Runtime(check="bouds")),
        (kiln.DeviceError, "no device matches", lambda: runtime.device("host:9")),
        (kiln.SourceError, "absent", lambda: one_device.load(tmp_path / "absent")),
        (kiln.ArgumentError, "from_text", lambda: one_device.build(STORE)),
        (
            kiln.ArgumentError,
            "fastmath",
            lambda: one_device.build(source, fastmath=True),
        ),
        (
            kiln.ArgumentError,
            "undefines",
            lambda: one_device.build(source, undefines="AB"),
        ),
        (
            kiln.ArgumentError,
            "'VALUE'",
            lambda: one_device.build(source, defines={"VALUE": [1]}),
        ),
        (
            kiln.ArgumentError,
            "store",
            lambda: one_device.build(source, options="-DVALUE").kernel("stor"),
        ),
    ]:
        with pytest.raises(kind, match=message):
            call()


def test_builds_run_in_parallel_and_ask_their_resolvers(one_device):
    futures = [
        one_device.build_async(
            "store.cl", defines={"VALUE": value}, resolvers=[{"store.cl": STORE}]
        )
        for value in (11, 12, "?")
    ]
    assert [stored(future.result()) for future in futures[:2]] == [11, 12]
    assert isinstance(futures[2].exception(), kiln.CompileError)


def test_the_command_makes_a_bundle_whose_structs_are_checked_by_size(
    runtime, tmp_path, run_python, capfd
):
    text = "typedef struct { float a; } S;\nkernel void store(global S* out) { out->a = 3; }"
    (tmp_path / "store.cl").write_text(text)
    words = ["bundle", "store.cl", "--target", "host", "-o", "store.kiln"]
    run_python("import kiln.__main__; kiln.__main__.main()", *words)
    device = runtime.device("host")
    out = np.zeros(1, [("a", "f4")])
    device.queue().launch(device.load(tmp_path / "store.kiln").kernel("store"), 1, out)
    assert out["a"] == 3
    assert "only the size of parameter 1 'out' is checked" in capfd.readouterr().err


def test_cuda_cpp_has_templates_variables_and_shared_memory(device, queue):
    if device.backend == "opencl":
        pytest.skip("OpenCL runs no CUDA C++")
    text = """
        __device__ int base[2];
        template <class T> __global__ void swap(T* out) {
            extern __shared__ int tile[];
            tile[threadIdx.x] = base[threadIdx.x];
            __syncthreads();
            out[threadIdx.x] = tile[1 - threadIdx.x];
        }"""
    program = device.build(
        kiln.Source.from_text(text, "swap.cu"), instantiate=["swap<float>"]
    )
    queue.upload([3, 4], program.variable("base", np.int32))
    out = np.zeros(2, np.float32)
    queue.launch(program.kernel("swap<float>"), 2, out, local=2, shared_memory=8)
    assert out.tolist() == [4, 3]
