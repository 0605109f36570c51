#include "backend_kit/cuda_cpp/system_header_names.hpp"

#include "base/text/words.hpp"

namespace kiln::kit {

bool is_standard_header_name(std::string_view name) {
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
        "assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal "
        "stdalign stdarg stdbool stddef stdint stdio stdlib string tgmath time uchar wchar wctype";
    const std::string_view names = base::take_suffix(name, ".h") ? c_headers : cpp_headers;
    return std::ranges::count(base::split(names, ' '), name) != 0;
}

bool is_platform_header_name(std::string_view name) {
    return name.starts_with("sys/") ||
           base::is_one_of(name, {"alloca.h", "dirent.h", "dlfcn.h", "fcntl.h", "getopt.h",
                                  "immintrin.h", "libgen.h", "malloc.h", "omp.h", "pthread.h",
                                  "sched.h", "semaphore.h", "strings.h", "unistd.h"});
}

} // namespace kiln::kit
