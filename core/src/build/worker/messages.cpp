#include "build/worker/messages.hpp"

#include "base/bytes/fields.hpp"

#include <kiln/detail/build_flags.hpp>

namespace kiln::detail::worker {

std::string encode(const Setup& setup) {
    base::ByteWriter out;
    out.text(setup.plugin_file).text(setup.target).number(setup.device);
    return out
        .list(setup.options,
              [&](const auto& option) { out.text(option.first).text(option.second); })
        .bytes();
}

Setup decode_setup(std::string_view bytes) {
    base::ByteReader in(bytes);
    Setup setup{in.text(), in.text(), {}, in.number()};
    for (std::size_t count = in.number(); count > 0; --count) {
        std::string name = in.text();
        setup.options[std::move(name)] = in.text();
    }
    return setup;
}

std::string encode(const plugin::CompileRequest& request) {
    base::ByteWriter out;
    out.number(request.language).number(request.standard).number(request.is_linked);
    out.text(to_string(request.checks));
    for (const BuildFlag& flag : build_flags) {
        if (flag.request != nullptr) {
            out.number(request.*flag.request);
        }
    }
    for (const std::span<const std::string> words : {request.raw_options, request.instances}) {
        out.list(words, [&](const std::string& word) { out.text(word); });
    }
    out.number(request.sources->count());
    for (std::size_t file = 0; file < request.sources->count(); ++file) {
        out.text(request.sources->name(file)).text(request.sources->text(file));
    }
    return out.bytes();
}

Job decode_job(std::string_view bytes) {
    base::ByteReader in(bytes);
    Job job{.request = {.language = in.number<Language>(),
                        .standard = in.number<unsigned>(),
                        .is_linked = in.number<bool>(),
                        .checks = Checks::parse(in.text())}};
    for (const BuildFlag& flag : build_flags) {
        if (flag.request != nullptr) {
            job.request.*flag.request = in.number<bool>();
        }
    }
    for (std::vector<std::string>* const words : {&job.raw_options, &job.instances}) {
        in.list(*words, [&](std::string& word) { word = in.text(); });
    }
    in.list(job.files, [&](GeneratedFiles::File& file) { file = {in.text(), in.text()}; });
    return job;
}

std::string encode(const Attempt& attempt) {
    base::ByteWriter out;
    out.text(encode_program(attempt.made.metadata, attempt.made.binary.value_or("")));
    out.list(attempt.made.inputs,
             [&](const CompilerInput& input) { out.text(input.name).text(input.stamp); });
    out.number(attempt.status.ok());
    if (!attempt.status.ok()) {
        const plugin::Failure& failure = attempt.status.failure();
        out.number(failure.code).number(failure.native_code).text(failure.message);
    }
    return out.bytes();
}

Attempt decode_attempt(std::string_view bytes) {
    base::ByteReader in(bytes);
    std::optional<CompiledProgram> program = decode_program(in.text());
    if (!program) {
        throw std::out_of_range("the program ends too soon");
    }
    Attempt attempt;
    attempt.made.metadata = std::move(program->metadata);
    attempt.made.binary = std::move(program->binary);
    in.list(attempt.made.inputs, [&](CompilerInput& input) { input = {in.text(), in.text()}; });
    if (!in.number<bool>()) {
        attempt.status = plugin::Failure{
            .code = in.number<ErrorCode>(), .native_code = in.number<int>(), .message = in.text()};
    }
    return attempt;
}

} // namespace kiln::detail::worker
