#include "base/processes/this_thread.hpp"

#include "base/files/windows/system.hpp"

#include <cfenv>
#include <clocale>

namespace base {

void start_plain_thread(const char* name) {
    // msvcrt.dll has only one locale, which is the application's to set.
    if (::_configthreadlocale(_ENABLE_PER_THREAD_LOCALE) != -1) {
        std::setlocale(LC_ALL, "C");
    }
    std::fesetenv(FE_DFL_ENV);
    // MinGW's import libraries don't have this function.
    using Describe = HRESULT(WINAPI*)(HANDLE, const wchar_t*);
    const auto describe = reinterpret_cast<Describe>(reinterpret_cast<void*>(
        ::GetProcAddress(::GetModuleHandleW(L"kernelbase.dll"), "SetThreadDescription")));
    if (describe != nullptr) {
        describe(::GetCurrentThread(), widen(name).c_str());
    }
}

} // namespace base
