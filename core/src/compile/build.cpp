#include "compile/build.hpp"

#include "api/raise.hpp"
#include "base/bytes/fields.hpp"
#include "compile/effective_options.hpp"
#include "runtime/device_state.hpp"
#include "runtime/runtime_state.hpp"
#include "source/defines.hpp"

namespace kiln::detail {
namespace {

void check_instances(const BuildOptions& options, const SourceSet& sources) {
    for (const std::string& instance : options.instantiate) {
        if (sources.language() != Language::cuda_cpp) {
            raise(ErrorCode::invalid_argument,
                  "can't instantiate '{}': only CUDA C++ has templates", instance);
        }
        if (instance.empty() ||
            instance.find_first_of(std::string_view(";{}#\"\\/\r\n\0", 10)) != std::string::npos) {
            raise(ErrorCode::invalid_argument,
                  "can't instantiate '{}': it is not the name of a kernel", instance);
        }
    }
}

base::Digest request_key(const TargetState& target, const BuildOptions& options,
                         const std::string& define_lines, const SourceSet& sources) {
    base::ByteWriter key;
    key.list(options.instantiate, [&](const std::string& instance) { key.text(instance); });
    key.digest(target.identity()).digest(sources.digest()).text(define_lines);
    for (const std::optional<bool>& flag :
         {options.fast_math, options.debug, options.line_info, options.warnings_as_errors}) {
        key.number(flag.value_or(false));
    }
    if (const auto raw = options.raw_options.find(target.backend());
        raw != options.raw_options.end()) {
        key.list(raw->second, [&](const std::string& argument) { key.text(argument); });
    }
    return key.digest();
}

std::string source_listing(const std::vector<GeneratedFiles::File>& files) {
    std::string listing = files.front().text;
    for (std::size_t index = 1; index < files.size(); ++index) {
        listing += fmt::format("// ---- {} ----\n{}", files[index].name, files[index].text);
    }
    return listing;
}

} // namespace

Build::Build(TargetState& target, const Source& source, const BuildOptions& options)
    : target_(target), runtime_(target.runtime()),
      options_(effective_options(runtime_.config().build, options)),
      define_lines_(define_lines(options_)), sources_(runtime_.search_places(options_), source,
                                                      &target.compiler(), target.native_language()),
      request_key_(request_key(target, options_, define_lines_, sources_)) {
    check_instances(options_, sources_);
}

void Build::ask_only_for(std::string instance) {
    in_worker_ = false;
    options_.instantiate = {std::move(instance)};
    check_instances(options_, sources_);
    sources_.replay({});
    request_key_ = request_key(target_, options_, define_lines_, sources_);
}

base::Digest Build::content_key() const {
    return base::ByteWriter().digest(request_key_).digest(sources_.digest()).digest();
}

bool Build::matches(const Fingerprint& earlier) {
    sources_.replay(earlier.trail);
    return sources_.digest() == earlier.digest;
}

TranslationUnit Build::scan() {
    sources_.replay({});
    return {sources_, define_lines_};
}

Build::Result Build::run(DeviceState* device) {
    Trace* const trace = runtime_.trace();
    if (trace == nullptr) {
        return find_or_compile(device);
    }
    const Trace::Clock::time_point start = Trace::Clock::now();
    Result result = find_or_compile(device);
    trace->add({result.report.origin == Origin::compiled ? "build" : "cache hit", name(),
                trace->thread_track(), start,
                std::chrono::duration<double>(Trace::Clock::now() - start).count()});
    return result;
}

Build::Result Build::find_or_compile(DeviceState* device) {
    if (!runtime_.config().cache.enabled) {
        return compile_and_store(scan(), device, {});
    }
    if (auto hit = find_by_trail(device)) {
        return std::move(*hit);
    }

    // Whoever holds one of these locks is compiling the same sources, so look again after each.
    scan();
    const base::Digest turn = content_key();
    const KeyLock thread_lock(runtime_.building(), turn);
    if (auto hit = find_by_trail(device)) {
        return std::move(*hit);
    }
    EntryLock process_lock = runtime_.disk_cache().lock(turn);
    if (auto hit = find_by_trail(device)) {
        return std::move(*hit);
    }

    // The stored trail may be lost, or be that of another version of the headers.
    TranslationUnit unit = scan();
    if (auto hit = find_by_content(device)) {
        store_trail();
        return std::move(*hit);
    }
    return compile_and_store(std::move(unit), device, std::move(process_lock));
}

std::optional<Build::Result> Build::find_by_trail(DeviceState* device) {
    if (const auto trail = runtime_.trails().find(request_key_)) {
        sources_.replay(*trail);
        if (auto hit = find_in_memory(device)) {
            return hit;
        }
    }
    const auto stored = runtime_.disk_cache().load(EntryKind::lookups, request_key_);
    sources_.replay(stored ? decode_trail(*stored) : std::vector<Lookup>());
    return find_by_content(device);
}

std::optional<Build::Result> Build::find_by_content(DeviceState* device) {
    if (auto hit = find_in_memory(device)) {
        return hit;
    }
    return find_on_disk(device);
}

std::optional<Build::Result> Build::find_in_memory(DeviceState* device) {
    auto program = device == nullptr ? nullptr : device->programs().find(content_key());
    if (!program) {
        return std::nullopt;
    }
    return finish(Origin::cache, program->metadata(), program);
}

std::optional<Build::Result> Build::find_on_disk(DeviceState* device) {
    const auto bytes = runtime_.disk_cache().load(EntryKind::program, content_key());
    auto compiled = bytes ? decode_program(*bytes) : std::nullopt;
    if (!compiled) {
        return std::nullopt;
    }
    if (device == nullptr) {
        Result result = finish(Origin::cache, compiled->metadata, nullptr);
        result.compiled = std::move(compiled);
        return result;
    }
    std::unique_ptr<plugin::Program> loaded;
    if (const plugin::Status status = device->load(compiled->binary, loaded); !status.ok()) {
        runtime_.logger().log(LogLevel::info, "the driver refused the cached binary of '{}': {}",
                              name(), status.failure().message);
        return std::nullopt;
    }
    const auto program = std::make_shared<LoadedProgram>(*device, adopt(std::move(loaded)),
                                                         std::move(compiled->metadata));
    keep_in_memory(*device, program);
    return finish(Origin::cache, program->metadata(), program);
}

Build::Result Build::compile_and_store(TranslationUnit unit, DeviceState* device, EntryLock lock) {
    Compilation made = compile(target_, sources_, unit, options_, in_worker_);
    if (!made.binary && !made.program) {
        raise(ErrorCode::plugin_failure, "the compiler of {} made no binary", target_.name());
    }
    DiskCache& cache = runtime_.disk_cache();
    const base::Digest key = content_key();
    store_trail();
    if (std::string saved; device == nullptr && !made.binary && made.program->save(saved).ok()) {
        made.binary = std::move(saved);
    }
    if (made.binary) {
        cache.store(EntryKind::program, key, encode_program(made.metadata, *made.binary));
    }
    if (device == nullptr) {
        Result result = finish(Origin::compiled, made.metadata, nullptr);
        if (made.binary) {
            result.compiled = {std::move(made.metadata), std::move(*made.binary)};
        }
        return result;
    }

    if (!made.program) {
        std::unique_ptr<plugin::Program> loaded;
        device->check(device->load(*made.binary, loaded), "loading '{}'", name());
        made.program = adopt(std::move(loaded));
    }
    const auto program =
        std::make_shared<LoadedProgram>(*device, std::move(made.program), std::move(made.metadata));
    if (!made.binary && cache.writable()) {
        program->save_later([&cache, key, &metadata = program->metadata(),
                             held = std::make_shared<EntryLock>(std::move(lock))](auto binary) {
            cache.store(EntryKind::program, key, encode_program(metadata, binary));
        });
    }
    keep_in_memory(*device, program);
    return finish(Origin::compiled, program->metadata(), program);
}

void Build::store_trail() const {
    // No stored trail means an empty one.
    if (!sources_.trail().empty()) {
        runtime_.disk_cache().store(EntryKind::lookups, request_key_,
                                    encode_trail(sources_.trail()));
    }
}

void Build::keep_in_memory(DeviceState& device,
                           const std::shared_ptr<LoadedProgram>& program) const {
    if (runtime_.config().cache.enabled) {
        runtime_.trails().insert(request_key_,
                                 std::make_shared<std::vector<Lookup>>(sources_.trail()));
        device.programs().insert(content_key(), program);
    }
}

Build::Result Build::finish(Origin origin, const ProgramMetadata& metadata,
                            std::shared_ptr<LoadedProgram> program) const {
    runtime_.logger().log(LogLevel::info, "'{}' for {}: {}", name(), target_.name(),
                          origin == Origin::compiled ? "compiled" : "found in the cache");
    BuildReport report = report_of(origin, metadata);
    report.dependencies = sources_.dependencies();
    report.source_digest = sources_.content_digest().hex();
    return {std::move(report), std::move(program)};
}

CompiledProgram Build::binary() {
    std::optional<CompiledProgram> compiled = run(nullptr).compiled;
    if (!compiled) {
        raise(ErrorCode::driver_failure, "the driver of {} gives no binary for '{}'",
              target_.name(), name());
    }
    return std::move(*compiled);
}

std::string Build::emit(std::string_view stage) {
    TranslationUnit unit = scan();
    const Compilation made = compile(target_, sources_, unit, options_, false, stage);
    if (made.listing) {
        return *made.listing;
    }
    if (stage != "source") {
        raise(ErrorCode::invalid_argument, "{} can't emit '{}'", target_.name(), stage);
    }
    return source_listing(unit.files());
}

} // namespace kiln::detail
