#include "bench.hpp"
#include "child_process.hpp"

#include <fmt/core.h>

namespace bench {
namespace {

/// `count` copies of `pattern`, whose {0} is the copy's number.
std::string copies(int count, const char* pattern) {
    std::string all;
    for (int number = 0; number < count; ++number) {
        all += fmt::format(fmt::runtime(pattern), number);
    }
    return all;
}

/// `sampler` takes a size, and returns what times an input of that size.
template <class Sampler> Measurement tenfold(int size, const Sampler& sampler) {
    const auto small = sampler(size);
    return compare("ms", "10 x Kiln on a tenth", 3, sampler(10 * size),
                   [&] { return 10 * small(); });
}

/// `kiln wrap` runs the include scan and the whole front end, and no driver.
Benchmark front_end(const std::string& name, int size,
                    const std::function<std::string(int)>& text_of) {
    const auto run = [=](Setup& setup) {
        return tenfold(size, [&](int count) {
            const std::string file = write_text(setup.scratch / fmt::format("scaling-{}.cl", count),
                                                text_of(count) + "\nkernel void last() {}\n");
            return [file] {
                std::optional<std::string> header;
                const double time = milliseconds_of(
                    [&] { header = output_of({}, {product_file("bin/kiln"), "wrap", file}); });
                require(header && header->find("program_.kernel(\"last\")") != std::string::npos,
                        "the wrapper");
                return time;
            };
        });
    };
    return {"scaling/" + name, run};
}

Measurement read_bundle(Setup& setup) {
    // Both stay below 32 MiB, from where malloc maps fresh pages each time, and they cost more.
    return tenfold(100'000, [&](int lines) {
        const kiln::Source source =
            kiln::Source::from_text(copies(lines, "// {0:<16}\n") + "kernel void k() {}");
        return [bytes =
                    kiln::Bundle::compile({{{source}}, {setup.device.target()}, true}).bytes()] {
            std::size_t items = 0;
            const double time =
                milliseconds_of([&] { items = kiln::Bundle::from_bytes(bytes).items().size(); });
            require(items == 1, "the bundle's items");
            return time;
        };
    });
}

} // namespace

std::vector<Benchmark> scaling_benchmarks() {
    return {front_end("source", 1000,
                      [](int count) {
                          return copies(count, "int f{0}(int x) {{ return x * {0} + 1; }}\n");
                      }),
            front_end("macros", 1000,
                      [](int count) {
                          return "#define A(x) + x + x\n#define B(x) 0 A(x) A(x)\n" +
                                 copies(count, "constant int c{0} = B({0});\n");
                      }),
            front_end("nesting", 40,
                      [](int depth) {
                          std::string text = "void f(int x) {";
                          for (int block = 0; block < 50; ++block) {
                              text += copies(depth, "{{ x += {0};") + copies(depth, "}}");
                          }
                          return text + '}';
                      }),
            front_end(
                "array", 5'000,
                [](int count) { return "constant int a[] = {" + copies(count, "{0},\n") + "};"; }),
            {"scaling/bundle", read_bundle}};
}

} // namespace bench
