#include "support/devices.hpp"
#include "support/process.hpp"

using namespace test;

namespace {

/// A working directory with one kernel, which adds `step` to some fields of each item.
struct StructPlace {
    explicit StructPlace(Subject given) : subject(std::move(given)) {
        folder.write("item.h", R"(
            enum Side { LEFT = 1, RIGHT };
            struct __attribute__((packed)) Tight { char tag; int count; };
            typedef struct {
                unsigned char id;
                float3 place;
                struct Tight tight[2];
                enum Side side;
                union { int whole; float real; } either;
#ifdef __CUDACC__
                long long shape;
#else
                long shape;
#endif
            } Item;)");
        const std::string body = R"((GLOBAL Item* items, struct Tight step) {
            items[INDEX].place.z += step.count;
            items[INDEX].tight[1].count += step.tag;
        })";
        folder.write(file, "#include \"item.h\"\n" +
                               std::string(subject.is_cuda_cpp()
                                               ? "#define GLOBAL\n#define INDEX threadIdx.x\n"
                                                 "__global__ void k"
                                               : "#define GLOBAL global\n"
                                                 "#define INDEX get_global_id(0)\nkernel void k") +
                               body);
    }

    /// What it prints, or the status and the error.
    std::string output(const std::string& items,
                       const std::string& step = R"({"tag": 1, "count": 10})") const {
        const Finished finished =
            run_kiln({"run", file, "k", "--device", subject.selector, "--global", "1",
                      "items=" + items, "step=" + step, "--print", "items"});
        return finished.status == 0 ? finished.out
                                    : std::to_string(finished.status) + ' ' + finished.err;
    }

    Subject subject;
    std::string file = "a" + subject.extension;
    Folder folder;
    ScopedWorkingDirectory inside{folder.path()};
};

/// One item in a list, with `from` replaced by `to`.
std::string item_json(const std::string& from = "", const std::string& to = "") {
    std::string text =
        R"([{"id": 255, "place": ["-inf", -0.0, 0.5], )"
        R"("tight": [{"tag": -1, "count": 2}, {"tag": 3, "count": 4}], "side": "RIGHT", )"
        R"("either": {"whole": 1065353216, "real": 1}, "shape": -9007199254740993}])";
    return text.replace(text.find(from), from.size(), to);
}

} // namespace

TEST_CASE("kiln run takes structs as JSON, and prints them by field", "[cli]") {
    FOR_EACH(subjects());
    const StructPlace place(subject);
    CHECK(place.output(item_json(R"("whole": 1065353216, )")) ==
          R"([{"id": 255, "place": ["-inf", -0.0, 10.5], )"
          R"("tight": [{"tag": -1, "count": 2}, {"tag": 3, "count": 5}], "side": "RIGHT", )"
          R"("either": {"whole": 1065353216, "real": 1}, "shape": -9007199254740993}])"
          "\n");
    CHECK_THAT(place.output("zeros:1"), has(R"([{"id": 0, "place": [0, 0, 10], )"));
}

TEST_CASE("kiln run names the field of a struct that is wrong", "[cli]") {
    const StructPlace place(opencl_c_subjects().front());
    const auto with = [&](const std::string& from, const std::string& to) {
        return place.output(item_json(from, to));
    };
    place.folder.write("items.json", item_json());
    CHECK(place.output("@items.json", R"({"count": 0, "tag": 0})") == item_json() + '\n');
    CHECK_THAT(with(R"("id": 255, )", ""), has("2 kiln") && has("field '[0].id' is missing"));
    CHECK_THAT(with("count", "cuont"), has("'[0].tight[0].cuont' is unknown; the fields are tag"));
    CHECK_THAT(with("255", "256"), has("'[0].id' is uchar, which can't hold 256"));
    CHECK_THAT(with("255", "2.5"), has("'[0].id' is uchar, which can't hold 2.5"));
    CHECK_THAT(with("0.5", R"("0.5")"), has("'[0].place[2]' is float, which can't hold"));
    CHECK_THAT(with(", 0.5", ""), has("'[0].place' is float3, and takes a list of 3"));
    CHECK_THAT(with("RIGHT", "UP"), has("no enumerator 'UP'; it has LEFT, RIGHT"));
    CHECK_THAT(with("1065353216", "1"), has("'[0].either.") && has("contradicts"));
    CHECK_THAT(with("255", R"(1, "id": 2)"), has("'id' is given twice"));
    CHECK_THAT(place.output("[]", "{tag: 1}"), has("'step'") && has("it takes JSON"));
}

TEST_CASE("kiln run doesn't misread a struct that the device's macros change", "[cli]") {
    FOR_EACH(host_subjects());
    const StructPlace place(subject);
    std::string header = read_file("item.h");
    place.folder.write("item.h", header.replace(header.find("int count"), 3,
                                                "\n#ifdef KILN_HOST\nfloat\n#else\nint\n#endif\n"));
    // CUDA C++ is described by the device's own compiler.
    CHECK_THAT(
        place.output("zeros:1"),
        has(subject.is_cuda_cpp() ? "[0, 0, 10]" : "this device's macros change the struct"));
}

TEST_CASE("kiln run matches the fields of a structured array by name, and saves one", "[cli]") {
    FOR_EACH(subjects());
    const StructPlace place(subject);
    const ScopedVariable program("PROGRAM", product("bin/kiln"));
    const ScopedVariable device("KILN_DEVICE", subject.selector);
    const ScopedVariable file("FILE", place.file);
    const auto result = run_python("numpy", R"(
import os, subprocess, numpy as np
def run(items):
    np.save("in.npy", items)
    np.save("step.npy", np.array((10, 1), [("count", ">i4"), ("tag", "i1")]))
    return subprocess.run([os.environ["PROGRAM"], "run", os.environ["FILE"], "k", "--global", "6", "items=@in.npy",
                           "step=@step.npy", "--save", "items=out.npy"], capture_output=True, text=True)
fields = dict(shape=">i8", either=[("real", "f4")], side="i4", place=(">f4", 3), id="u1",
              tight=(np.dtype([("count", ">i4"), ("tag", "i1")], align=True), 2))
def make(**changes):
    return np.zeros((2, 3), [(name, type) for name, type in {**fields, **changes}.items() if type], "F")
items = make()
items["id"] = items["shape"] = items["side"] = np.arange(6).reshape(2, 3)
items["place"] = np.arange(18).reshape(2, 3, 3)
items["tight"]["count"] = np.arange(12).reshape(2, 3, 2)
items["either"]["real"] = 1
done = run(items)
assert done.returncode == 0, done.stderr
out = np.load("out.npy")
assert out.dtype.names == ("id", "place", "tight", "side", "either", "shape"), out.dtype
assert all((out[name] == items[name]).all() for name in ("id", "shape", "side"))
assert (out["place"] == items["place"] + [0, 0, 10]).all() and (out["either"]["whole"] == 0x3f800000).all()
assert (out["tight"]["count"] == items["tight"]["count"] + [0, 1]).all()
if os.environ["KILN_DEVICE"].startswith("host"):
    assert run(out).returncode == 0 and (np.load("out.npy")["place"] == out["place"] + [0, 0, 10]).all()
    for wrong, words in [(make(id=None), "'id' is missing"), (make(more="f4"), "'more' is unknown"),
                         (make(place=("f8", 3)), "'place' is float in the kernel, but double in the file"),
                         (make(place=("f4", 2)), "'place' is float3 in the kernel, but float[2]"),
                         (make(id="U3"), "of its field 'id'")]:
        done = run(wrong)
        assert done.returncode == 2 and words in done.stderr, done.stderr)");
    if (result) {
        INFO(result->err);
        CHECK(result->status == 0);
    }
}

TEST_CASE("kiln run takes CUDA's float3 as a vector", "[cli]") {
    FOR_EACH(cuda_cpp_subjects());
    const Folder folder;
    const Path file =
        folder.write("a.cu", "__global__ void k(float3* p, int3 n) { p[1].x = n.z; }");
    CHECK(run_kiln({"run", file, "k", "--device", subject.selector, "--global", "1",
                    "p=[[1,2,3],[4,5,6]]", "n=[7,8,9]", "--print", "p"})
              .out == "1 2 3 9 5 6\n");
}

TEST_CASE("kiln tune takes structs", "[cli]") {
    const StructPlace place(opencl_c_subjects().front());
    const Finished tuned =
        run_kiln({"tune", place.file, "k", "--device", place.subject.selector, "--global", "1",
                  "--try-local", "1", "items=" + item_json(), R"(step={"tag": 1, "count": 2})"});
    INFO(tuned.err);
    CHECK_THAT(tuned.out, has("best"));
}
