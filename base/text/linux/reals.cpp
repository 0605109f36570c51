#include "base/text/numbers.hpp"

#include <clocale>
#include <cstdlib>
#include <string>

namespace base {
namespace {

template <class Real>
Real take_real(std::string_view& text, Real (*convert)(const char*, char**, locale_t)) {
    static const locale_t plain = ::newlocale(LC_ALL_MASK, "C", nullptr);
    const std::string terminated(text);
    char* end = nullptr;
    const Real value = convert(terminated.c_str(), &end, plain);
    text.remove_prefix(static_cast<std::size_t>(end - terminated.data()));
    return value;
}

} // namespace

double take_double(std::string_view& text) { return take_real(text, ::strtod_l); }

float take_float(std::string_view& text) { return take_real(text, ::strtof_l); }

} // namespace base
