#include "compiler/emit/cpp/printf.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"
#include "compiler/analysis/constants.hpp"
#include "compiler/emit/literals.hpp"

#include <fmt/format.h>

namespace clc::cpp {
namespace {

/// One conversion of a format: %[flags, width and precision][vN][length]letter.
struct Conversion {
    std::string_view layout;
    std::size_t lanes = 1;
    std::string_view length{};
    char letter = '\0';

    bool is_one_of(std::string_view letters) const { return letters.find(letter) != base::npos; }
};

std::string_view take_while_in(std::string_view& text, std::string_view characters) {
    const std::string_view taken = text.substr(0, text.find_first_not_of(characters));
    text.remove_prefix(taken.size());
    return taken;
}

Conversion take_conversion(std::string_view& format) {
    Conversion conversion{.layout = take_while_in(format, "-+ #.0123456789")};
    if (base::take_prefix(format, "v")) {
        conversion.lanes = base::take_number(format).value_or(0);
    }
    conversion.length = take_while_in(format, "hl");
    if (!format.empty()) {
        conversion.letter = format.front();
        format.remove_prefix(1);
    }
    return conversion;
}

/// The cast that makes a lane what CUDA's printf expects; empty if the value doesn't fit.
std::string cast_for(const Conversion& conversion, const Type& type) {
    if (type.is(Type::Kind::pointer)) {
        return conversion.is_one_of("sp") && conversion.lanes == 1 ? "(const char *)" : "";
    }
    if (!type.is(Type::Kind::number) || type.width != conversion.lanes) {
        return "";
    }
    if (!type.is_integer()) {
        return conversion.is_one_of("aAeEfFgG") ? "(double)" : "";
    }
    if (!conversion.is_one_of("cdiouxX")) {
        return "";
    }
    const std::string sign = conversion.is_one_of("cdi") ? "signed" : "unsigned";
    if (conversion.length == "l" || conversion.length == "ll") {
        return fmt::format("({} long long)", sign);
    }
    const bool is_short = conversion.length == "h" || conversion.length == "hh";
    return is_short ? fmt::format("(int)({} {})", sign, conversion.length == "h" ? "short" : "char")
                    : "(int)";
}

/// Builds a sequence of calls of CUDA's printf, and starts a new one when a call is full.
class Calls {
public:
    void add_text(std::string_view text) { format_ += text; }

    void add_value(const Conversion& conversion, const std::string& cast,
                   const std::string& value) {
        constexpr std::size_t max_values = 32;
        if (count_ == max_values) {
            finish();
        }
        format_ += fmt::format("%{}{}{}", conversion.layout, cast.ends_with("long)") ? "ll" : "",
                               conversion.letter == 'F' ? 'f' : conversion.letter);
        if (conversion.letter == 'F') {
            // CUDA has no %F. It differs from %f only for "INF" and "NAN", which %E prints too.
            patches_ += fmt::format("if (!::isfinite({}{})) format[{}] = 'E'; ", cast, value,
                                    format_.size() - 1);
        }
        values_ += ", " + cast + value;
        ++count_;
    }

    /// Ends the current call, and returns the statements so far.
    const std::string& finish() {
        const std::string literal = string_literal(format_);
        code_ += patches_.empty() ? fmt::format("::printf({}{}); ", literal, values_)
                                  : fmt::format("{{ char format[] = {}; {}::printf(format{}); }} ",
                                                literal, patches_, values_);
        patches_.clear();
        format_.clear();
        values_.clear();
        count_ = 0;
        return code_;
    }

private:
    std::string code_;
    std::string format_;
    std::string values_;
    /// Statements that change the format to suit the values.
    std::string patches_;
    std::size_t count_ = 0;
};

/// The text that the format points to, if that is known: it is a literal or a constant.
std::optional<std::string> known_text(const Expression& pointer) {
    if (pointer.is(Expression::Kind::conversion) || pointer.is(Expression::Kind::cast)) {
        return known_text(pointer[0]);
    }
    if (pointer.is(Expression::Kind::string)) {
        return pointer.text.substr(0, pointer.text.find('\0'));
    }
    const Expression* const value = initializer_of(pointer).value_or(nullptr);
    if (value == nullptr || !value->is(Expression::Kind::list)) {
        return value != nullptr ? known_text(*value) : std::nullopt;
    }
    std::string text;
    for (const Expression* const element : value->operands) {
        const auto code = element != nullptr ? integer_constant(*element) : 0;
        if (!code) {
            return std::nullopt;
        }
        text += static_cast<char>(*code);
    }
    return text.substr(0, text.find('\0'));
}

/// A call for a format that is only known when the kernel runs; see device/printing/print.cuh.
std::string call_with_any_format(const Expression& call, Expressions& expressions,
                                 DeviceCode& device_code) {
    std::vector<std::string> values;
    for (const Expression* const operand : call.operands) {
        if (!operand->type->is(Type::Kind::number) && !operand->type->is(Type::Kind::pointer)) {
            throw Error(operand->location, "printf can't print '" + to_string(operand->type) + "'");
        }
        values.push_back(expressions.exact(*operand));
    }
    return fmt::format("{}({})", device_code.use(device::print), fmt::join(values, ", "));
}

} // namespace

std::string printf_call(const Expression& call, Expressions& expressions, CppNames& names,
                        DeviceCode& device_code) {
    const std::optional<std::string> known = known_text(call[0]);
    if (!known) {
        return call_with_any_format(call, expressions, device_code);
    }
    Calls calls;
    std::size_t used = 0;
    for (std::string_view format = *known; !format.empty();) {
        const std::string_view text =
            format.substr(0, format.starts_with("%%") ? 2 : format.find('%'));
        calls.add_text(text);
        format.remove_prefix(std::max<std::size_t>(text.size(), 1));
        if (!text.empty()) {
            continue;
        }
        const Conversion conversion = take_conversion(format);
        if (++used == call.operands.size()) {
            throw Error(call.location, "printf has fewer values than its format asks for");
        }
        const Type& type = *call[used].type.type;
        const std::string cast = cast_for(conversion, type);
        if (cast.empty()) {
            throw Error(call[used].location,
                        fmt::format("conversion {} of printf's format can't print '{}'", used,
                                    to_string({&type})));
        }
        for (std::size_t lane = 0; lane < conversion.lanes; ++lane) {
            calls.add_text(lane == 0 ? "" : ",");
            calls.add_value(conversion, cast,
                            type.is_vector() ? fmt::format("a{}.s[{}]", used, lane)
                                             : fmt::format("a{}", used));
        }
    }
    // As the arguments of a lambda, the values are computed once each.
    std::vector<std::string> parameters;
    std::vector<std::string> values;
    for (std::size_t index = 1; index < call.operands.size(); ++index) {
        parameters.push_back(names.declare({call[index].type.type}, fmt::format("a{}", index)));
        values.push_back(expressions.exact(call[index]));
    }
    return fmt::format("[]({}) {{ {}return 0; }}({})", fmt::join(parameters, ", "), calls.finish(),
                       fmt::join(values, ", "));
}

} // namespace clc::cpp
