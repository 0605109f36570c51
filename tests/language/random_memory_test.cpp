#include "support/devices.hpp"

#include <random>

using namespace test;

namespace {

/// Writes programs that work on structs through pointers, in branches and loops. Each has one right
/// result: integers are unsigned where they could overflow, and reals stay small.
class MemoryProgram {
public:
    /// A modern program also has halves, generic pointers and variables at program scope.
    MemoryProgram(unsigned seed, bool is_modern) : random_(seed), is_modern_(is_modern) {}

    std::string text() {
        std::string all = "#pragma OPENCL FP_CONTRACT OFF\n";
        all += is_modern_ ? "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" : "";
        all += "enum __attribute__((packed)) Small { none, most = 255 };\nenum Wide { far = 1L << "
               "40 };\n";
        all += record("Inner");
        all += record("Outer");
        all += is_modern_ ? "Outer kept[64];\n" : "";
        for (; helpers_ < 3; ++helpers_) {
            all += "uint f" + std::to_string(helpers_) + "(Outer* a, Outer* b, uint n) {\n" +
                   block(2) + "return " + value() + ";\n}\n";
        }
        all += "kernel void k(global uint* out) {\nconst size_t id = get_global_id(0);\n"
               "Outer first = {0}, second = {0}, *a = &first, *b = &second;\nuint n = id;\n";
        all += is_modern_
                   ? "local Outer near[16];\nnear[id % 16] = first;\n"
                     "if (id % 3 == 0) a = kept + id;\nif (id % 2 == 0) b = near + id % 16;\n"
                   : "";
        for (const Field& field : fields_) {
            all += assignment("a->" + field.path, field, "(n = n * 1664525 + 1013904223) >> 8");
        }
        all += "for (int turn = 0; turn < 3; ++turn) n += f2(a, b, n) + f1(b, a, n);\n";
        for (const Field& field : fields_) {
            all += "n = n * 31 + " + read("a->" + field.path, field) + " + 7 * " +
                   read("b->" + field.path, field) + ";\n";
        }
        return all + "out[id] = n + sizeof(Outer);\n}\n";
    }

private:
    /// A scalar inside a struct.
    struct Field {
        std::string path;
        std::string type;

        bool is_real() const { return type == "half" || type == "float"; }
    };

    unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }
    std::string one_of(const std::vector<std::string>& words) { return words[below(words.size())]; }

    /// Defines a struct that holds the one before it, and makes its scalars the `fields_`.
    std::string record(const std::string& name) {
        std::vector<Field> own;
        own.reserve(fields_.size() + 5);
        std::string members = fields_.empty() ? "" : "Inner inner[2]; ";
        for (const Field& field : fields_) {
            own.push_back({"inner[" + one_of({"0", "1", "n % 2"}) + "]." + field.path, field.type});
        }
        for (unsigned index = 0; index < 5; ++index) {
            const std::string real = is_modern_ ? "half" : "float";
            const std::string type = one_of({"uchar", "ushort", "uint", "ulong", "float", real,
                                             real, "enum Small", "enum Wide"});
            const std::string member = 'm' + std::to_string(index);
            const bool is_vector = !type.starts_with("enum") && below(3) == 0;
            members.append(type).append(is_vector ? one_of({"2", "3", "8"}) : "");
            members.append(" ").append(member).append("; ");
            own.push_back({member + (is_vector ? one_of({".s0", ".s1"}) : ""), type});
        }
        fields_ = own;
        return "typedef struct " + one_of({"", "", "__attribute__((packed)) "}) + "{ " + members +
               "} " + name + ";\n";
    }

    static std::string read(const std::string& place, const Field& field) {
        return field.is_real() ? "(uint)(int)(" + place + " * 64.0f)" : "(uint)" + place;
    }

    std::string assignment(const std::string& place, const Field& field,
                           const std::string& number) {
        // The number is computed first, since it may change the place.
        const std::string start = "{ const uint v = " + number + "; " + place;
        if (field.is_real()) {
            return start + one_of({" = ", " += ", " -= ", " *= "}) + '(' + field.type +
                   ")(v % 97) * (" + field.type + ")0.037f; " + place + " = fmod(" + place + ", (" +
                   field.type + ")500); }\n";
        }
        return start + one_of({" = ", " += ", " ^= ", " -= "}) + "v; }\n";
    }

    std::string value() {
        const Field& field = fields_[below(fields_.size())];
        const std::string leaf =
            read(one_of({"a->", "b->", "(*a).", "(n % 3 ? a : b)->"}) + field.path, field);
        const std::string kind = one_of({"", "", " + ", " * ", " ^ ", " ?: "});
        return kind.empty() ? leaf : '(' + leaf + kind + (below(2) == 0 ? "n" : value()) + ')';
    }

    std::string block(int depth) {
        std::string all;
        for (unsigned count = 2 + below(2); count > 0; --count) {
            all += statement(depth);
        }
        return all;
    }

    std::string statement(int depth) {
        const Field& field = fields_[below(fields_.size())];
        const std::string number = value();
        switch (below(depth == 0 ? 5 : 9)) {
        case 0:
            return one_of({"{ Outer* const t = a; a = b; b = t; }\n",
                           "b->inner[0] = a->inner[1];\n",
                           "{ const Outer t = *a; *a = *b; *b = t; }\n"});
        case 1:
            return helpers_ == 0 ? "n += " + number + ";\n"
                                 : "n += f" + std::to_string(below(helpers_)) + "(b, a, n);\n";
        case 2:
            return "n = ({ const uint v = " + number + "; if (v % 11 == 3) return n; v + 1; });\n";
        case 5:
        case 6: {
            const std::string first = block(depth - 1);
            return "if (" + number + " % 3 == 1) {\n" + first + "} else {\n" +
                   statement(depth - 1) + "}\n";
        }
        case 7:
            return "for (uint left = " + number + " % 4; left > 0; --left) {\nif (n % 7 == left) " +
                   (depth == 1 ? "break;\n" : "continue;\n") + block(depth - 1) + "}\n";
        case 8: {
            const std::string first = statement(depth - 1);
            return "switch (" + number + " % 16) {\ncase 0 ... 5:\n" + first +
                   "case 9:\nn += 3; break;\ndefault:\n" + statement(depth - 1) + "}\n";
        }
        default:
            return assignment(one_of({"a->", "b->"}) + field.path, field, number);
        }
    }

    std::mt19937 random_;
    bool is_modern_;
    std::vector<Field> fields_;
    unsigned helpers_ = 0;
};

} // namespace

TEST_CASE("Random programs with structs, pointers and halves give the same on every device",
          "[language][long]") {
    const bool is_modern = GENERATE(false, true);
    std::vector<Subject> able = opencl_c_subjects();
    std::erase_if(able, [&](const Subject& subject) {
        return is_modern &&
               !has_features(subject, {"cl_khr_fp16", "__opencl_c_generic_address_space"});
    });
    // A debug build of the host's is one more opinion: it is not cut into loops, or optimised.
    std::vector<std::pair<Subject, bool>> sides;
    for (const Subject& subject : able) {
        sides.emplace_back(subject, false);
        if (subject.is_host()) {
            sides.emplace_back(subject, true);
        }
    }
    if (sides.size() < 2) {
        skip("the random programs, which need two devices to compare");
        return;
    }
    for (unsigned seed = 0; seed < random_seeds(3); ++seed) {
        const std::string text = MemoryProgram(seed, is_modern).text();
        std::vector<std::uint32_t> expected;
        for (const auto& [subject, debug] : sides) {
            const kiln::Queue queue = subject.device().queue();
            const kiln::Buffer<std::uint32_t> out = queue.allocate<std::uint32_t>(64);
            const kiln::Program program =
                subject.device().build(kiln::Source::from_text(text),
                                       {.debug = debug, .standard = is_modern ? "CL2.0" : ""});
            queue.launch(program.kernel("k"), {.global = 64, .local = 16}, out);
            const std::vector<std::uint32_t> actual = queue.download(out);
            expected = expected.empty() ? actual : expected;
            INFO("seed " << seed << " on " << subject.selector << " against "
                         << sides[0].first.selector << ":\n"
                         << text);
            REQUIRE(actual == expected);
        }
    }
}
