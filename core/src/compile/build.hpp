#pragma once

#include "base/bytes/digest.hpp"
#include "cache/entry_lock.hpp"
#include "compile/compilation.hpp"
#include "compile/loaded_program.hpp"

#include <kiln/build_report.hpp>

namespace kiln::detail {

/// The sources as one build saw them.
struct Fingerprint {
    std::vector<Lookup> trail;
    base::Digest digest;
};

/// One attempt to get a program: from memory, else from disk, else from the compiler.
///
/// Two keys name a program. The request key covers the target, the options and the source's own
/// parts, and leads to the trail of lookups that it last made. The content key adds the answers
/// that this trail gets now, and leads to the binary.
class Build {
public:
    /// Finds the source's own parts. Throws SourceError, or ArgumentError for a wrong option.
    Build(TargetState& target, const Source& source, const BuildOptions& options);

    struct Result {
        BuildReport report;
        /// Null unless there was a device.
        std::shared_ptr<LoadedProgram> program;
        /// Absent if there was one, or if the driver gave no binary.
        std::optional<CompiledProgram> compiled{};
    };

    /// With a device, the program is loaded on it.
    Result run(DeviceState* device);
    CompiledProgram binary();
    std::string emit(std::string_view stage);

    /// Makes the next `run` one for this instance alone, from the sources as they were first read.
    void ask_only_for(std::string instance);

    /// Makes it compile in another process, where it can.
    void use_workers() { in_worker_ = true; }

    const SourceSet& sources() const { return sources_; }
    const BuildOptions& options() const { return options_; }
    Language language() const { return sources_.language(); }
    const std::string& name() const { return sources_.file(0).location; }
    /// After `run`, also one that threw.
    Fingerprint fingerprint() const { return {sources_.trail(), sources_.digest()}; }
    bool matches(const Fingerprint& earlier);

private:
    Result find_or_compile(DeviceState* device);
    TranslationUnit scan();
    base::Digest content_key() const;
    std::optional<Result> find_by_trail(DeviceState* device);
    std::optional<Result> find_by_content(DeviceState* device);
    std::optional<Result> find_in_memory(DeviceState* device);
    std::optional<Result> find_on_disk(DeviceState* device);
    Result compile_and_store(TranslationUnit unit, DeviceState* device, EntryLock lock);
    Result finish(Origin origin, const ProgramMetadata& metadata,
                  std::shared_ptr<LoadedProgram> program) const;
    void keep_in_memory(DeviceState& device, const std::shared_ptr<LoadedProgram>& program) const;
    void store_trail() const;

    TargetState& target_;
    RuntimeState& runtime_;
    BuildOptions options_;
    std::string define_lines_;
    SourceSet sources_;
    base::Digest request_key_;
    bool in_worker_ = false;
};

} // namespace kiln::detail
