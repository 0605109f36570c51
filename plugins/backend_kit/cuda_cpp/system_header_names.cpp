#include "backend_kit/cuda_cpp/system_header_names.hpp"

#include "base/text/words.hpp"

namespace kiln::kit {

bool is_system_header_name(std::string_view name) {
    constexpr std::string_view cpp_headers =
        "algorithm any array atomic barrier bit bitset cassert ccomplex cctype cerrno cfenv cfloat "
        "charconv chrono cinttypes climits clocale cmath codecvt compare complex concepts "
        "condition_variable coroutine csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib "
        "cstring ctgmath ctime cuchar cwchar cwctype deque exception execution expected filesystem "
        "format forward_list fstream functional future initializer_list iomanip ios iosfwd "
        "iostream istream iterator latch limits list locale map memory memory_resource mutex new "
        "numbers numeric optional ostream print queue random ranges ratio regex scoped_allocator "
        "semaphore set shared_mutex source_location span sstream stack stdexcept stop_token "
        "streambuf string string_view syncstream system_error thread tuple type_traits typeindex "
        "typeinfo unordered_map unordered_set utility valarray variant vector version";
    constexpr std::string_view c_headers =
        "alloca complex ctype dirent dlfcn errno fcntl fenv getopt immintrin inttypes libgen "
        "locale "
        "malloc omp pthread sched semaphore setjmp signal stdarg stdatomic strings tgmath threads "
        "time uchar unistd wchar wctype";
    if (name.starts_with("sys/")) {
        return true;
    }
    const std::string_view names = base::take_suffix(name, ".h") ? c_headers : cpp_headers;
    return std::ranges::count(base::split(names, ' '), name) != 0;
}

} // namespace kiln::kit
