// The subcommands, each in the file of its name. Each returns the exit status.
#pragma once

#include "cli/options.hpp"

#include <kiln/runtime.hpp>

namespace kiln::cli {

int list_devices(const Runtime& runtime, const Options& options);
int show_config(const Runtime& runtime, const Options& options);
int show_cache(const Runtime& runtime, const Options& options);
int clear_cache(const Runtime& runtime, const Options& options);
int build_programs(const Runtime& runtime, const Options& options);
int run_kernel(const Runtime& runtime, const Options& options);
int tune_kernel(const Runtime& runtime, const Options& options);
int wrap_programs(const Runtime& runtime, const Options& options);
/// Makes its own runtime, without the configured bundles.
int bundle_programs(const Options& options);
/// Makes its own runtime, since it also reports on a configuration that is wrong.
int examine_machine(const Options& options);

} // namespace kiln::cli
