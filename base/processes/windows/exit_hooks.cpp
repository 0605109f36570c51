#include "base/processes/exit_hooks.hpp"

#include "base/files/windows/system.hpp"

#include <cstdlib>

#ifdef _UCRT
#include <corecrt_startup.h>
#endif

extern "C" __declspec(dllimport) BOOLEAN NTAPI RtlDllShutdownInProgress();

namespace base {

void call_at_exit(void (*handler)()) {
    // In a DLL, atexit() adds to the DLL's own list, which is run too late. This is the program's
    // list, so the DLL must stay loaded.
    HMODULE module = nullptr;
    ::GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                         reinterpret_cast<const wchar_t*>(handler), &module);
#ifdef _UCRT
    ::_crt_atexit(handler);
#else
    const auto add_to_list = reinterpret_cast<decltype(&std::atexit)>(
        reinterpret_cast<void*>(::GetProcAddress(::GetModuleHandleW(L"msvcrt.dll"), "atexit")));
    add_to_list(handler);
#endif
}

void call_in_forked_child(void (* /*handler*/)()) {}

bool other_threads_are_gone() noexcept { return ::RtlDllShutdownInProgress() != 0; }

} // namespace base
