#include "boundary/failure.hpp"

#include "boundary/description.hpp"

#include <kiln/error.hpp>

#include <memory>
#include <utility>

namespace kiln::c {
namespace {

static_assert(status_of(ErrorCode::invalid_config) == KILN_ERROR_INVALID_CONFIG &&
              status_of(ErrorCode::check_failed) == KILN_ERROR_CHECK_FAILED);

constexpr kiln_error plain_error(kiln_status status, const char* message) {
    kiln_error error{};
    error.struct_size = sizeof error;
    error.status = status;
    error.message = message;
    error.function = error.backend = error.log = "";
    return error;
}

constexpr kiln_error no_error = plain_error(KILN_OK, "");
/// Stands in for an error that there is no memory to describe.
constexpr kiln_error no_memory = plain_error(KILN_ERROR_OUT_OF_MEMORY, "the host is out of memory");

struct RecordedError {
    std::exception_ptr exception;
    Description description;
    kiln_error error = no_error;
};

/// It has no destructor, so that a call from `atexit` or a thread's last destructors still finds
/// it.
struct ThreadErrors {
    RecordedError* recorded = nullptr;
    const kiln_error* last = &no_error;
    std::uint64_t count = 0;

    void replace(std::unique_ptr<RecordedError> next, const kiln_error& otherwise) noexcept {
        const std::unique_ptr<RecordedError> old(std::exchange(recorded, next.release()));
        last = recorded != nullptr ? &recorded->error : &otherwise;
    }
};

ThreadErrors& thread_errors() noexcept {
    thread_local ThreadErrors errors;
    return errors;
}

struct FreeAtThreadEnd {
    ~FreeAtThreadEnd() { thread_errors().replace(nullptr, no_error); }
};

void describe_error(const Error& thrown, kiln_error& error, Description& description) {
    error.status = status_of(thrown.code());
    error.message = description.text(thrown.what());
    error.native_code = thrown.native_code();
    error.backend = description.text(thrown.backend());
    if (const auto* failed = dynamic_cast<const CompileError*>(&thrown)) {
        error.log = description.text(failed->log());
        description.list(failed->diagnostics(), error.diagnostics, error.diagnostic_count);
        description.list(failed->dependencies(), error.dependencies, error.dependency_count);
    }
    if (const auto* failed = dynamic_cast<const CheckError*>(&thrown)) {
        description.list(failed->findings(), error.findings, error.finding_count);
    }
}

std::unique_ptr<RecordedError> describe_current_exception(const char* function) {
    auto recorded = std::make_unique<RecordedError>();
    recorded->exception = std::current_exception();
    kiln_error& error = recorded->error;
    const auto set = [&](kiln_status status, const char* reason) {
        error.status = status;
        error.message = recorded->description.text(std::string(function) + ": " + reason);
    };
    error.function = function;
    try {
        throw;
    } catch (const Error& thrown) {
        describe_error(thrown, error, recorded->description);
    } catch (const Failure& thrown) {
        set(thrown.status(), thrown.what());
    } catch (const std::bad_alloc&) {
        set(no_memory.status, no_memory.message);
    } catch (const std::exception& thrown) {
        set(KILN_ERROR_UNEXPECTED, thrown.what());
    } catch (...) {
        set(KILN_ERROR_UNEXPECTED, "an unknown exception was thrown");
    }
    return recorded;
}

} // namespace

kiln_status record_failure(const char* function) noexcept {
    thread_local const FreeAtThreadEnd cleanup;
    ThreadErrors& errors = thread_errors();
    ++errors.count;
    try {
        errors.replace(describe_current_exception(function), no_memory);
    } catch (...) {
        errors.replace(nullptr, no_memory);
    }
    return errors.last->status;
}

const kiln_error& last_error() noexcept { return *thread_errors().last; }

std::uint64_t failure_count() noexcept { return thread_errors().count; }

std::exception_ptr last_exception() noexcept {
    const RecordedError* const recorded = thread_errors().recorded;
    return recorded != nullptr ? recorded->exception : nullptr;
}

} // namespace kiln::c
