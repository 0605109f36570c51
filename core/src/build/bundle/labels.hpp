#pragma once

#include <kiln/build_options.hpp>
#include <kiln/device_info.hpp>
#include <kiln/source.hpp>

/// The texts by which a bundle's entries are found. Bundles store them, so none may change.
namespace kiln::detail {

/// A file's name in its normal form, or the name and the digest of a text.
std::string bundle_name(const Source::Part& part);

/// The effective options that shape a binary of `backend`, except for `instantiate`.
std::string describe_options(const BuildOptions& options, const std::string& backend);
/// The reverse. The result is `self_contained`.
BuildOptions described_options(std::string_view description);

std::string device_kind(const DeviceInfo& device);

} // namespace kiln::detail
