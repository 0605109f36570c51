#include "support/devices.hpp"
#include "support/process.hpp"

using namespace test;

TEST_CASE("The advice for an .npy file of the wrong type keeps its values, or says what it loses",
          "[cli]") {
    const Folder folder;
    const ScopedWorkingDirectory inside(folder.path());
    const ScopedVariable program("PROGRAM", product("bin/kiln"));
    const ScopedVariable device("KILN_DEVICE", opencl_c_subjects().front().selector);
    folder.write("npy.cl", R"(
typedef struct { float x, y; } Point;
kernel void of_float32(global float2* x) {}
kernel void of_float16(global half* x) {}
kernel void of_int32(global int2* x) {}
kernel void of_uint16(global ushort* x) {}
kernel void of_points(global Point* x) {})");
    // Follows each piece of advice, and compares what the kernel then gets with the first array.
    const auto result = run_python("numpy", R"py(
import os, re, subprocess, numpy
def run(kernel, array):
    numpy.save("in.npy", array)
    return subprocess.run([os.environ["PROGRAM"], "run", "npy.cl", "of_" + kernel, "--global", "1",
                           "x=@in.npy", "--print", "x"], capture_output=True, text=True)
def follow(kernel, array):
    error = run(kernel, array).stderr
    assert "holds " + array.dtype.name + "," in error, error
    advice, caveat = re.search(r"(?:with|save) (\S+\(.*\))(.*)", error).groups()
    done = run(kernel, eval(advice))
    assert done.returncode == 0, done.stderr
    return [float(word) for word in done.stdout.split()], caveat
for kernel, given in [("float32", "c16"), ("float16", "c8"), ("int32", "c16")]:
    assert follow(kernel, numpy.array([1 + 2j, 3 - 4j], given))[0] == [1, 2, 3, -4]
for kernel, given, loss in [("float32", "f2", ""), ("float32", "i2", ""), ("int32", "u2", ""), ("uint16", "?", ""),
                            ("float32", "f8", "rounds"), ("float32", "i4", "rounds"), ("int32", "f2", "whole"),
                            ("int32", "u4", "fit"), ("int32", "i8", "fit"), ("uint16", "i1", "fit")]:
    values, caveat = follow(kernel, numpy.array([1, 0], given))
    assert values == [1, 0] and loss in caveat and bool(loss) == bool(caveat), (kernel, given, caveat)
points = numpy.asfortranarray([[1, 2], [3, 4]], "f4")
assert numpy.array(follow("points", points)[0], "u1").view("f4").tolist() == [1, 2, 3, 4]
)py");
    if (result) {
        INFO(result->err);
        CHECK(result->status == 0);
    }
}
