#include "support/process.hpp"

#include "base/files/windows/system.hpp"
#include "base/processes/windows/command_line.hpp"

#include <tlhelp32.h>

#include <mutex>
#include <utility>

namespace test {
namespace {

base::OwnedHandle open_stream(const Path& file) {
    SECURITY_ATTRIBUTES inheritable{sizeof inheritable, nullptr, TRUE};
    return base::own(::CreateFileW(file.c_str(), GENERIC_READ | GENERIC_WRITE,
                                   FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                   &inheritable, OPEN_ALWAYS, 0, nullptr));
}

/// A sample writes its lines as the system does.
std::string with_plain_lines(std::string text) {
    for (auto at = text.find("\r\n"); at != std::string::npos; at = text.find("\r\n", at)) {
        text.erase(at, 1);
    }
    return text;
}

} // namespace

Process::Process(Words command) {
    // Else one child could inherit another's streams.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    const base::OwnedHandle in = open_stream("NUL");
    const base::OwnedHandle out = open_stream(logs_ / "out");
    const base::OwnedHandle err = open_stream(logs_ / "err");
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = in.get();
    start.hStdOutput = out.get();
    start.hStdError = err.get();
    PROCESS_INFORMATION child{};
    if (::CreateProcessW(nullptr, base::command_line(command).data(), nullptr, nullptr, TRUE, 0,
                         nullptr, nullptr, &start, &child) == 0) {
        throw std::system_error(static_cast<int>(::GetLastError()), std::system_category(),
                                command[0]);
    }
    ::CloseHandle(child.hThread);
    id_ = base::as_descriptor(child.hProcess);
}

Process::~Process() {
    if (id_ != 0) {
        kill();
        wait();
    }
}

int Process::id() const { return static_cast<int>(::GetProcessId(base::as_handle(id_))); }

void Process::signal(int /*number*/) const { throw std::logic_error("Windows has no signals"); }

void Process::kill() const {
    if (id_ != 0) {
        ::TerminateProcess(base::as_handle(id_), 1);
    }
}

bool Process::has_ended() const { return ::WaitForSingleObject(base::as_handle(id_), 0) == 0; }

Finished Process::wait() {
    const base::OwnedHandle process(base::as_handle(std::exchange(id_, 0)));
    DWORD status = 0;
    ::WaitForSingleObject(process.get(), INFINITE);
    ::GetExitCodeProcess(process.get(), &status);
    return {static_cast<int>(status), with_plain_lines(out()), with_plain_lines(err())};
}

bool is_running(int process) {
    const base::OwnedHandle handle(::OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(process)));
    return handle && ::WaitForSingleObject(handle.get(), 0) == WAIT_TIMEOUT;
}

bool is_gone(int process) { return !is_running(process); }

int worker_of(int process) {
    const base::OwnedHandle list = base::own(::CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    PROCESSENTRY32W entry{};
    entry.dwSize = sizeof entry;
    for (BOOL has_entry = ::Process32FirstW(list.get(), &entry); has_entry != 0;
         has_entry = ::Process32NextW(list.get(), &entry)) {
        if (static_cast<int>(entry.th32ParentProcessID) == process &&
            std::wstring_view(entry.szExeFile) == L"kiln-worker.exe") {
            return static_cast<int>(entry.th32ProcessID);
        }
    }
    return 0;
}

} // namespace test
