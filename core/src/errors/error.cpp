#include "errors/raise.hpp"

namespace kiln {

Error::Error(ErrorCode code, const std::string& message, std::string backend, int native_code)
    : std::runtime_error(message), code_(code), native_code_(native_code),
      backend_(std::make_shared<const std::string>(std::move(backend))) {}

CompileError::CompileError(const std::string& message, std::string backend, int native_code,
                           Details details)
    : Error(ErrorCode::compile_failed, message, std::move(backend), native_code),
      details_(std::make_shared<const Details>(std::move(details))) {}

namespace detail {

void throw_error(ErrorCode code, const std::string& message, const std::string& backend,
                 int native_code) {
    switch (code) {
    case ErrorCode::invalid_config:
        throw ConfigError(code, message, backend, native_code);
    case ErrorCode::plugin_failure:
        throw PluginError(code, message, backend, native_code);
    case ErrorCode::source_not_found:
    case ErrorCode::source_unreadable:
    case ErrorCode::limit_exceeded:
    case ErrorCode::bundle_damaged:
    case ErrorCode::bundle_unfit:
        throw SourceError(code, message, backend, native_code);
    case ErrorCode::unknown_kernel:
    case ErrorCode::invalid_argument:
    case ErrorCode::invalid_range:
        throw ArgumentError(code, message, backend, native_code);
    default:
        throw DeviceError(code, message, backend, native_code);
    }
}

void throw_failure(const plugin::Failure& failure, std::string_view what,
                   const std::string& backend) {
    throw_error(failure.code, fmt::format("{} failed: {}", what, failure.message), backend,
                failure.native_code);
}

} // namespace detail
} // namespace kiln
