// MinGW's std::filesystem::path gives its text as UTF-8, but reads a std::string by the C locale,
// which in msvcrt.dll can't be UTF-8. So path(p.string()) is another file than p, unless it is
// ASCII.
//
// The reading is inline code that calls the one function below, of libstdc++'s DLL. Defined here,
// it takes that one's place in each of Kiln's own binaries, and nowhere else. That covers every
// conversion, of which many are implicit.
#include <codecvt>
#include <locale>

#ifdef __GLIBCXX__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

std::codecvt_base::result std::codecvt<wchar_t, char, std::mbstate_t>::do_in(
    std::mbstate_t& state, const char* from, const char* from_end, const char*& from_next,
    wchar_t* to, wchar_t* to_end, wchar_t*& to_next) const {
    // It is what path::string() uses for the other direction.
    const std::codecvt_utf8_utf16<wchar_t> utf8;
    return utf8.in(state, from, from_end, from_next, to, to_end, to_next);
}

#pragma GCC diagnostic pop
#endif
