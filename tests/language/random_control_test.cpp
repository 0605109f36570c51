// Seeded random kernels of loops, branches, jumps and barriers. The host cuts such a kernel into
// loops over its work-items, but in a debug build runs it as it was written, and so does a GPU.
#include "support/devices.hpp"

#include <numeric>
#include <random>

using namespace test;

namespace {

/// Writes kernels with no race and no undefined arithmetic, whose barriers every work-item reaches
/// unless it has returned.
class ControlGenerator {
public:
    explicit ControlGenerator(unsigned seed) : random_(seed) {}

    std::string kernel(const std::string& name) {
        const Context start{.is_even = true, .same = {"n", "u"}, .own = {"a", "b"}};
        Context in_helper = start;
        in_helper.may_call = false;
        in_helper.exit = "return a;";
        helper_ = name + "_helper";
        const std::string parameters =
            "global const uint* in, global uint* out, local uint* t, uint n";
        const std::string ids = "const int x = get_local_id(0), y = get_global_id(1);\n"
                                "const uint l = x + get_local_id(1) * get_local_size(0);\n"
                                "int g; g = get_global_id(0); out += y * get_global_size(0) + g;\n";
        const std::string helper = statements(in_helper, 2);
        return "uint " + helper_ + "(" + parameters + ", uint a, uint u) {\n" + ids +
               "uint b = a + l;\n" + helper + "return a ^ b; }\nkernel void " + name + "(" +
               parameters + ") {\nglobal uint* const all = out;\n" + ids +
               "uint u = n + get_group_id(0), a = g, b = 7; t[l] = l; "
               "barrier(CLK_LOCAL_MEM_FENCE);\n" +
               statements(start, 3) + statements(start, 1) + "*out += a + 3 * b + 5 * u; }\n";
    }

private:
    struct Context {
        /// Whether all work-items that haven't returned get here together.
        bool is_even;
        /// The variables that are the same for all work-items, and the others.
        std::vector<std::string> same;
        std::vector<std::string> own;
        /// Those that may only be read.
        std::vector<std::string> fixed{"l"};
        bool may_call = true;
        bool may_break = false;
        /// Whether the innermost loop may have a barrier, so that all must leave it together.
        bool in_even_loop = false;
        std::string exit = "return;";
    };

    unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }
    std::string number(std::size_t limit) { return std::to_string(below(limit)); }
    std::string any_of(const std::vector<std::string>& list) { return list[below(list.size())]; }
    std::string new_name() { return 'v' + std::to_string(++names_); }

    std::string value(const Context& context, bool is_same, int depth = 2) {
        if (depth == 0 || below(4) == 0) {
            const unsigned kind = below(is_same ? 2 : 5);
            return kind == 0 ? number(9) + 'u'
                             : any_of(kind == 1   ? context.same
                                      : kind == 2 ? context.fixed
                                                  : context.own);
        }
        const std::string left = value(context, is_same, depth - 1);
        if (below(6) == 0) {
            return "in[" + left + " % 64]";
        }
        const std::string op = any_of({" + ", " * ", " ^ ", " - "});
        return '(' + left + op + value(context, is_same, depth - 1) + ')';
    }

    std::string condition(const Context& context, bool is_same) {
        if (is_same || below(2) == 0) {
            return value(context, is_same) + " % " + std::to_string(2 + below(4)) + " == 1";
        }
        const auto comparison = [&] {
            const std::string id =
                any_of({"x", "g", "g - 3", "20 - x", "y", "l", "(uint)x - 2", "get_global_id(0)"});
            const std::string op = any_of({" < ", " >= ", " > ", " == ", " != "});
            return id + op +
                   (below(2) == 0 ? number(50) : "(int)(" + any_of(context.same) + " % 50)");
        };
        const std::string first = comparison();
        const std::string op = any_of({"", " && ", " || "});
        return op.empty() ? first : first + op + comparison();
    }

    std::string statements(Context context, int depth) {
        std::string text;
        for (unsigned count = 1 + below(4); count > 0; --count) {
            text += statement(context, depth) + '\n';
        }
        return text;
    }

    std::string statement(Context& context, int depth) {
        const std::string target = any_of(context.own);
        const std::string some = value(context, below(4) == 0);
        switch (below(depth > 0 ? 13 : 8)) {
        case 0:
            return declaration(context);
        case 1:
            return context.is_even ? "u = " + value(context, true) + ';'
                                   : target + " = " + some + ';';
        case 2:
            return "*out = *out * 3 + " + some + ';';
        case 3:
            return !context.is_even
                       ? target + " ^= " + some + ';'
                       : "t[l] = " + some + "; barrier(CLK_LOCAL_MEM_FENCE); " + target +
                             " += t[(l + 5) % (get_local_size(0) * get_local_size(1))]; "
                             "barrier(CLK_LOCAL_MEM_FENCE);";
        case 4:
            return jump(context);
        case 5:
            return context.is_even && context.may_call
                       ? target + " = 1 + " + helper_ + "(in, all, t, n, " + some + ", u);"
                       : target + "++;";
        case 6:
        case 7:
            return target + " += " + some + ';';
        case 8:
        case 9:
            return branch(context, depth);
        default:
            return loop(context, depth);
        }
    }

    std::string declaration(Context& context) {
        const std::string name = new_name();
        const std::string first = value(context, below(3) == 0);
        switch (below(5)) {
        case 0:
            context.fixed.push_back(name);
            return "const uint " + name + " = " + first + ';';
        case 1:
            context.own.push_back(name + ".y");
            return "uint2 " + name + " = " + first + ';';
        case 2:
            context.own.push_back(name + "[n % 2]");
            return "uint " + name + "[2] = {4, " + first + "};";
        case 3:
            context.own.push_back("(*" + name + ')');
            return "uint " + name + "_place = " + first + ", *" + name + " = &" + name + "_place;";
        default:
            context.own.push_back(name);
            return "uint " + name + " = " + first + ';';
        }
    }

    std::string jump(const Context& context) {
        const bool leaves_loop =
            context.may_break && (context.is_even || !context.in_even_loop) && below(4) != 0;
        // Only a return from the kernel excuses a work-item from later barriers.
        const bool must_be_even = leaves_loop ? context.in_even_loop : !context.may_call;
        if (must_be_even && !context.is_even) {
            return ";";
        }
        const std::string test = condition(context, must_be_even || below(4) == 0);
        const std::string farewell = any_of({"", "b += a; ", "*out += b; "});
        return "if (" + test + ") { " + farewell +
               (leaves_loop ? any_of({"break;", "break;", "continue;"}) : context.exit) + " }";
    }

    std::string branch(Context context, int depth) {
        const bool is_same = below(2) == 0;
        const std::string test = condition(context, is_same);
        context.is_even = context.is_even && is_same;
        const std::string then = "if (" + test + ") {\n" + statements(context, depth - 1) + '}';
        return below(2) == 0 ? then : then + " else {\n" + statements(context, depth - 1) + '}';
    }

    std::string loop(Context context, int depth) {
        const std::string counter = new_name();
        const bool is_same = below(3) != 0;
        const std::string start = is_same ? "0" : any_of({"0", "l", "g"});
        const std::string end =
            value(context, is_same || start != "0", 1) + " % " + (start == "0" ? "5" : "99");
        const std::string step = start == "0" ? "1" : "24";
        context.is_even = context.in_even_loop = context.is_even && is_same && below(3) != 0;
        context.may_break = true;
        (context.is_even ? context.same : context.fixed).push_back(counter);
        const std::string body =
            statements(context, depth - 1) + any_of({"", "a += in[" + counter + " % 64];\n"});
        if (below(4) == 0) {
            return "{ uint " + counter + " = " + start + "; do {\n" + body + "} while ((" +
                   counter + " += " + step + ") < " + end + "); }";
        }
        return "for (uint " + counter + " = " + start + "; " + counter + " < " + end + "; " +
               counter + " += " + step + ") {\n" + body + '}';
    }

    std::mt19937 random_;
    std::string helper_;
    int names_ = 0;
};

} // namespace

TEST_CASE("Random control flow with barriers gives the same however it is run", "[language]") {
    FOR_EACH(translators());
    if (!subject.has_device || runtime().devices("host").empty()) {
        skip("random control flow on " + subject.selector + ", which needs a device and the host");
        return;
    }
    const unsigned seeds = random_seeds(20);
    constexpr unsigned per_program = 20;
    std::vector<unsigned> input(64);
    std::ranges::generate(input, std::minstd_rand(1));
    const auto run = [&](const kiln::Device& device, const kiln::Kernel& kernel, int width) {
        const kiln::Queue queue = device.queue();
        const auto out = queue.upload(counting<unsigned>(std::size_t{120} * 4));
        queue.launch(kernel, {.global = {120, 4}, .local = {width, 2}}, queue.upload(input), out,
                     kiln::local<unsigned>(120), width / 10);
        return queue.download(out);
    };

    const kiln::Device host = runtime().device("host");
    for (unsigned first = 0; first < seeds; first += per_program) {
        std::vector<std::string> kernels;
        for (unsigned seed = first; seed < first + per_program; ++seed) {
            kernels.push_back(ControlGenerator(seed).kernel('k' + std::to_string(seed)));
        }
        const auto source =
            kiln::Source::from_text(std::accumulate(kernels.begin(), kernels.end(), std::string()));
        const kiln::Program plain = host.build(source, {.debug = true});
        const kiln::Program tested = subject.device().build(source);
        for (unsigned index = 0; index < per_program; ++index) {
            const std::string name = 'k' + std::to_string(first + index);
            INFO(kernels[index]);
            for (const int width : {60, 12}) {
                CHECK((run(subject.device(), tested.kernel(name), width) ==
                       run(host, plain.kernel(name), width)));
            }
        }
    }
}
