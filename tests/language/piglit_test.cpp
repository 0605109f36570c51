#include "support/devices.hpp"
#include "support/process.hpp"

using namespace test;

TEST_CASE("The piglit runner passes only what is within the tolerance", "[language]") {
    const std::vector<std::tuple<std::string, std::string, std::string>> cases{
        {"pass", "float[2] 1 nan", "float[2] 1.0 -nan"},
        {"fail", "float[1] 1", "float[1] 1000"},
        {"fail", "float[1] 1", "float[1] nan tolerance 4 ulp"},
        {"fail", "float[1] nan", "float[1] 1 tolerance 4 ulp"},
        {"fail", "float[1] 0x1.fffffep127", "float[1] inf tolerance 4 ulp"},
        {"pass", "float[1] 0x1.000004p0", "float[1] 1 tolerance 2 ulp"},
        {"fail", "float[1] 0x1.000006p0", "float[1] 1 tolerance 2 ulp"},
        {"fail", "float[1] -1", "float[1] 1 tolerance 2 ulp"},
        {"pass", "double[1] 1.05", "double[1] 1 tolerance 0.1"},
        {"fail", "half[1] 1.5", "half[1] 1 tolerance 0.1"},
        {"fail", "ulong[1] 0xffffffffffffffff", "ulong[1] 0xfffffffffffffffe"},
        {"pass", "int[8] 1 2 3 99 \\\n 1 2 3 98", "int3[2] repeat 1 2 3"},
        {"fail", "int[8] 1 2 3 0 1 2 4 0", "int3[2] repeat 1 2 3"},
        {"fail", "int[2] 1 2", "int[2] 1"}};
    std::string text = "/*!\n[config]\nkernel_name: keep # a comment\n";
    std::string expected;
    for (const auto& [verdict, input, output] : cases) {
        text.append("[test]\narg_in: 0 buffer ")
            .append(input)
            .append("\narg_out: 0 buffer ")
            .append(output) += '\n';
        expected += verdict;
    }
    const Folder folder;
    const Path file =
        folder.write("keep.cl", text + "!*/\nkernel void keep(global uchar* bytes) {}");
    const Finished result = run({product("bin/kiln-piglit"), subjects().front().selector, file});
    std::string verdicts;
    for (std::size_t line = 0; line < result.out.size(); line = result.out.find('\n', line) + 1) {
        verdicts += result.out.substr(line, 4);
    }
    CHECK(verdicts == expected);
    CHECK(result.status == 1);
}
