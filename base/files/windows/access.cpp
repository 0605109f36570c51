#include "base/files/windows/access.hpp"

#include <aclapi.h>
#include <sddl.h>

#include <array>

namespace base {
namespace {

using LocalMemory = std::unique_ptr<void, decltype(&::LocalFree)>;

PSID user_sid() {
    struct Room {
        TOKEN_USER user;
        std::array<std::byte, SECURITY_MAX_SID_SIZE> sid;
    };
    static const PSID sid = [] {
        static Room room;
        HANDLE token = nullptr;
        ::OpenProcessToken(::GetCurrentProcess(), TOKEN_QUERY, &token);
        const OwnedHandle owned = own(token);
        if (DWORD size = 0;
            ::GetTokenInformation(token, TokenUser, &room, sizeof room, &size) == 0) {
            throw_system_error();
        }
        return room.user.User.Sid;
    }();
    return sid;
}

bool counts_as_user(PSID sid) {
    return sid != nullptr && (::EqualSid(sid, user_sid()) != 0 ||
                              ::IsWellKnownSid(sid, WinBuiltinAdministratorsSid) != 0 ||
                              ::IsWellKnownSid(sid, WinLocalSystemSid) != 0);
}

bool lets_others_write(ACL& rules) {
    constexpr DWORD changes =
        FILE_WRITE_DATA | FILE_APPEND_DATA | WRITE_DAC | WRITE_OWNER | GENERIC_WRITE | GENERIC_ALL;
    void* entry = nullptr;
    for (DWORD index = 0; ::GetAce(&rules, index, &entry) != 0; ++index) {
        auto& rule = *static_cast<ACCESS_ALLOWED_ACE*>(entry);
        const bool applies = rule.Header.AceType == ACCESS_ALLOWED_ACE_TYPE &&
                             (rule.Header.AceFlags & INHERIT_ONLY_ACE) == 0;
        if (applies && (rule.Mask & changes) != 0 && !counts_as_user(&rule.SidStart)) {
            return true;
        }
    }
    return false;
}

} // namespace

const std::wstring& own_user() {
    static const auto* const never_destroyed = [] {
        wchar_t* text = nullptr;
        if (::ConvertSidToStringSidW(user_sid(), &text) == 0) {
            throw_system_error();
        }
        const LocalMemory owned(text, &::LocalFree);
        return new std::wstring(text);
    }();
    return *never_destroyed;
}

SECURITY_ATTRIBUTES* user_only_access() {
    static SECURITY_ATTRIBUTES attributes = [] {
        // Nothing is inherited from above, and all rights go to these two, here and below.
        const std::wstring rules = L"D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;" + own_user() + L")";
        PSECURITY_DESCRIPTOR never_freed = nullptr;
        if (::ConvertStringSecurityDescriptorToSecurityDescriptorW(rules.c_str(), SDDL_REVISION_1,
                                                                   &never_freed, nullptr) == 0) {
            throw_system_error();
        }
        return SECURITY_ATTRIBUTES{sizeof(SECURITY_ATTRIBUTES), never_freed, FALSE};
    }();
    return &attributes;
}

FileAccess access_to(HANDLE file) {
    PSID owner = nullptr;
    ACL* rules = nullptr;
    PSECURITY_DESCRIPTOR description = nullptr;
    if (::GetSecurityInfo(file, SE_FILE_OBJECT,
                          OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &owner, nullptr,
                          &rules, nullptr, &description) != ERROR_SUCCESS) {
        return {};
    }
    const LocalMemory owned(description, &::LocalFree);
    return {.belongs_to_user = counts_as_user(owner),
            .others_may_write = rules == nullptr || lets_others_write(*rules)};
}

} // namespace base
