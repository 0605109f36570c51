#pragma once

#include <kiln/export.hpp>
#include <kiln/plugin/backend.hpp>
#include <kiln/plugin/host.hpp>
#include <kiln/source_resolver.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace kiln::plugin {

/// A core loads plugins of its own major version, and of the same or an earlier minor one.
inline constexpr std::uint32_t major_version = 1;
inline constexpr std::uint32_t minor_version = 0;

/// The standard library whose types cross the interface. Core and plugin must agree on it.
#if defined(_LIBCPP_VERSION)
inline constexpr const char* cxx_abi = "libc++";
#elif defined(_GLIBCXX_DEBUG)
inline constexpr const char* cxx_abi = "libstdc++ in debug mode";
#elif _GLIBCXX_USE_CXX11_ABI
inline constexpr const char* cxx_abi = "libstdc++ cxx11";
#else
inline constexpr const char* cxx_abi = "libstdc++ cxx98";
#endif

/// A key under `options.NAME` in the configuration.
struct OptionRecord {
    enum class Kind : std::uint8_t { text, path, integer, size, boolean, choice };

    std::size_t struct_size = sizeof(OptionRecord);
    std::string_view name{};
    Kind kind = Kind::text;
    /// For a choice, in lower case.
    std::span<const std::string_view> choices{};
};

/// Takes what a plugin says about itself.
class Declaration : public Interface {
public:
    /// In lower case. Selectors and the configuration know the plugin by it.
    virtual void set_name(std::string_view name) noexcept = 0;
    /// Where the configuration gives no order, a backend of higher priority is preferred.
    virtual void offer_backend(int priority) noexcept = 0;
    /// Offers a resolver for the roots that start with `scheme` and "://".
    virtual void offer_resolver(std::string_view scheme) noexcept = 0;
    virtual void add_option(const OptionRecord& option) noexcept = 0;
};

/// A plugin's factory. One object serves all runtimes of a process, and is never destroyed.
class Plugin : public Interface {
public:
    virtual void declare(Declaration& declaration) const noexcept = 0;

    /// Called for each runtime, if the plugin offers a backend.
    virtual Status create_backend(Host& /*host*/, std::unique_ptr<Backend>& /*backend*/) noexcept {
        return Failure{.code = ErrorCode::plugin_failure, .message = "it has no backend"};
    }

    /// A resolver whose names are whole URLs, and which finds nothing outside `roots`. It must
    /// not throw.
    virtual Status create_resolver(Host& /*host*/, std::span<const std::string> /*roots*/,
                                   std::unique_ptr<SourceResolver>& /*resolver*/) noexcept {
        return Failure{.code = ErrorCode::plugin_failure, .message = "it has no resolver"};
    }
};

/// What the one exported symbol returns. Plain C data, so that it can be read before the versions
/// and the ABI are known to match.
struct Descriptor {
    std::size_t struct_size;
    std::uint32_t major_version;
    std::uint32_t minor_version;
    const char* cxx_abi;
    Plugin* (*instance)();
};

} // namespace kiln::plugin

/// Exports a default-constructible kiln::plugin::Plugin. Use it once, at global scope.
#define KILN_PLUGIN(PluginType)                                                                    \
    extern "C" KILN_EXPORT const kiln::plugin::Descriptor* kiln_plugin() {                         \
        static constexpr kiln::plugin::Descriptor descriptor{                                      \
            sizeof(kiln::plugin::Descriptor), kiln::plugin::major_version,                         \
            kiln::plugin::minor_version, kiln::plugin::cxx_abi, []() -> kiln::plugin::Plugin* {    \
                static auto* const instance = new PluginType();                                    \
                return instance;                                                                   \
            }};                                                                                    \
        return &descriptor;                                                                        \
    }
