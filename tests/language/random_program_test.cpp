#include "support/devices.hpp"

#include <random>

using namespace test;

namespace {

/// Writes vector expressions whose value the specification fixes to the last bit.
class Generator {
public:
    explicit Generator(unsigned seed) : random_(seed) {}

    /// A kernel that stores `count` results per item, each in 16 longs.
    std::string program(int count) {
        std::string text = "#pragma OPENCL FP_CONTRACT OFF\n"
                           "kernel void k(global const ulong* in, global long* out) {\n"
                           "in += get_global_id(0) * 16;\n";
        for (int index = 0; index < count; ++index) {
            const Type type = any_type(any_width());
            const std::string n = std::to_string(type.width);
            text += "{ " + type.name() + " v = " + expression(type, 4) + ";\n  v." +
                    lanes(type.width, 2, true) + " = " + expression({type.scalar, 2}, 2);
            text += ";\n  vstore" + n;
            text += "(convert_long" + n + (type.is_real() ? "(v * 16.0f)" : "(v)") +
                    ", 0, out + (get_global_id(0) * " + std::to_string(count) + " + " +
                    std::to_string(index) + ") * 16); }\n";
        }
        return text + "}\n";
    }

private:
    struct Type {
        std::string scalar;
        unsigned width;

        std::string name() const { return scalar + std::to_string(width); }
        bool is_real() const { return scalar == "float"; }
        Type as_signed() const {
            return {is_real() ? "int" : scalar.substr(scalar[0] == 'u' ? 1 : 0), width};
        }
        Type as_unsigned() const { return {'u' + as_signed().scalar, width}; }
    };

    unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }
    std::string one_of(const std::vector<std::string>& words) { return words[below(words.size())]; }
    unsigned any_width() { return std::array{2U, 3U, 4U, 8U, 16U}.at(below(5)); }
    Type any_type(unsigned width) {
        return {
            one_of({"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float"}),
            width};
    }

    std::string lanes(unsigned width, unsigned count, bool distinct) {
        std::string text = "s";
        while (text.size() <= count) {
            const char lane = "0123456789abcdef"[below(width)];
            text.append(distinct && text.find(lane) != std::string::npos ? 0 : 1, lane);
        }
        return text;
    }

    static std::string converted(const Type& type, const std::string& suffix,
                                 const std::string& value) {
        return "convert_" + type.name() + suffix + '(' + value + ')';
    }

    std::string leaf(const Type& type) {
        const std::string n = std::to_string(type.width);
        const std::string bits = "vload" + n + "(0, in + " + std::to_string(below(16)) + ')';
        return type.is_real()
                   ? '(' + converted(type, "", "convert_char" + n + '(' + bits + ')') + " * 0.25f)"
                   : converted(type, "", bits);
    }

    std::string expression(const Type& type, int depth) {
        if (depth == 0) {
            return leaf(type);
        }
        const std::string a = expression(type, depth - 1);
        const auto other = [&](const Type& of) {
            return expression(of, static_cast<int>(below(static_cast<std::size_t>(depth))));
        };
        switch (below(8)) {
        case 0: {
            const Type source{type.scalar, any_width()};
            return '(' + other(source) + ")." + lanes(source.width, type.width, false);
        }
        case 1: {
            const std::string comparison = one_of({" < ", " >= ", " == ", " != "});
            const std::string test = other(type) + comparison;
            return '(' + test + leaf(type) + " ? " + a + " : " + leaf(type) + ')';
        }
        case 2:
            return "select(" + a + ", " + leaf(type) + ", " + other(type.as_signed()) + ')';
        case 3:
            return one_of({"min(", "max("}) + a + ", (" + type.scalar + ")5)";
        default:
            return type.is_real() ? real_operation(type, a)
                                  : integer_operation(type, a, other(any_type(type.width)));
        }
    }

    std::string real_operation(const Type& type, const std::string& a) {
        if (below(2) == 0) {
            return one_of({"floor(", "rint(", "round(", "fabs(", "sign(", "(-"}) + a + ')';
        }
        return '(' + a + one_of({" + ", " - ", " * "}) + leaf(type) + ')';
    }

    std::string integer_operation(const Type& type, const std::string& a, const std::string& any) {
        const std::string b = converted(type, one_of({"_sat", "_sat_rte", "_sat_rtn"}), any);
        const std::string bits = "as_" + type.as_unsigned().name();
        switch (below(5)) {
        case 0:
            return one_of({"add_sat(", "sub_sat(", "hadd(", "rhadd(", "mul_hi(", "rotate("}) + a +
                   ", " + b + ')';
        case 1:
            // Only unsigned lanes may overflow.
            return "as_" + type.name() + '(' + bits + '(' + a + ')' +
                   one_of({" + ", " - ", " * ", " << "}) + bits + '(' + b + "))";
        case 2:
            return '(' + a + one_of({" / ", " % "}) + "((" + b + " & (" + type.scalar + ")63) | (" +
                   type.scalar + ")1))";
        case 3:
            return "as_" + type.name() + '(' + one_of({"clz(", "popcount(", "abs(", "!(", "~("}) +
                   a + "))";
        default:
            return '(' + a + one_of({" & ", " | ", " ^ ", " >> "}) + b + ')';
        }
    }

    std::mt19937 random_;
};

} // namespace

TEST_CASE("Random vector expressions have the values that they have on an OpenCL driver",
          "[language][long]") {
    FOR_EACH(translators());
    constexpr int results = 12;
    constexpr std::size_t items = 64;
    std::mt19937_64 random(7);
    std::vector<std::uint64_t> input((items + 2) * 16);
    // Small numbers and the ends of the ranges must come up too.
    std::ranges::generate(input, [&] { return random() % 3 == 0 ? (random() % 5) - 2 : random(); });

    for (unsigned seed = 0; seed < (subject.has_device ? random_seeds(3) : 1U); ++seed) {
        const std::string text = Generator(seed).program(results);
        INFO("seed " << seed);
        const auto run_on = [&](const kiln::Device& device) {
            const kiln::Queue queue = device.queue();
            const auto out = queue.upload(std::vector<std::int64_t>(items * results * 16));
            queue.launch(device.build(kiln::Source::from_text(text)).kernel("k"), {.global = items},
                         queue.upload(input), out);
            return queue.download(out);
        };
        if (!subject.has_device) {
            CHECK(subject.target().compile(kiln::Source::from_text(text)).kernels.size() == 1);
            continue;
        }
        const std::vector<std::int64_t> expected = run_on(runtime().device("opencl"));
        const std::vector<std::int64_t> actual = run_on(subject.device());
        const auto first_difference =
            std::ranges::mismatch(expected, actual).in1 - expected.begin();
        INFO("result " << first_difference / 16 % results << " of\n" << text);
        CHECK(first_difference == std::ssize(expected));
    }
}
