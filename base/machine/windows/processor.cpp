#include "base/machine/processor.hpp"

#include "base/files/windows/system.hpp"
#include "base/text/words.hpp"

#include <array>

namespace base {
namespace {

std::string first_core_value(const wchar_t* name) {
    std::array<wchar_t, 256> text{};
    DWORD size = sizeof text;
    ::RegGetValueW(HKEY_LOCAL_MACHINE, LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", name,
                   RRF_RT_REG_SZ, nullptr, text.data(), &size);
    return std::string(trim(narrow(text.data())));
}

} // namespace

Processor processor() {
    return {first_core_value(L"ProcessorNameString"), first_core_value(L"VendorIdentifier")};
}

std::size_t physical_memory() {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    ::GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

} // namespace base
