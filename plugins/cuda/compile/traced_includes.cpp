#include "cuda/compile/traced_includes.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"
#include "cuda/compile/build_log.hpp"

#include <fmt/core.h>

namespace kiln::cuda {
namespace {

constexpr std::string_view enters = "kiln_enters_";
constexpr std::string_view leaves = "kiln_leaves";

/// A program with the messages put in.
class TracedSources final : public plugin::Sources {
public:
    explicit TracedSources(const plugin::Sources& files) : files_(files) {
        for (std::size_t file = 0; file < files.count(); ++file) {
            texts_.push_back(trace(files.text(file)));
        }
    }

    std::size_t count() const noexcept override { return texts_.size(); }
    const std::string& name(std::size_t file) const noexcept override { return files_.name(file); }
    const std::string& text(std::size_t file) const noexcept override { return texts_[file]; }
    plugin::Status write_folder(std::string& /*folder*/) noexcept override {
        return plugin::Failure{.message = "only NVRTC's includes are traced"};
    }

    const std::vector<TracedInclude>& includes() const { return includes_; }

private:
    std::string trace(std::string_view text) {
        std::string traced;
        std::string file;
        std::size_t number = 1;
        for (const std::string_view line : base::split(text, '\n')) {
            // The core has spelled both directives in this way.
            std::string_view rest = base::trim(line);
            if (base::take_prefix(rest, "#include <")) {
                traced += fmt::format("#pragma message(\"{}{}\")\n{}\n#pragma message(\"{}\")\n",
                                      enters, includes_.size(), line, leaves);
                includes_.push_back({std::string(rest.substr(0, rest.find('>'))), file, number++});
                continue;
            }
            traced.append(line) += '\n';
            ++number;
            if (base::take_prefix(rest, "#line ")) {
                number = base::take_number(rest).value_or(number);
                file = base::trim(rest).size() > 2 ? base::unquote(base::trim(rest)) : file;
            }
        }
        return traced;
    }

    const plugin::Sources& files_;
    std::vector<std::string> texts_;
    std::vector<TracedInclude> includes_;
};

} // namespace

std::optional<TracedInclude>
find_failing_include(const Toolchain& toolchain, const ToolchainInput& input,
                     const std::function<bool(const Diagnostic&)>& counts) {
    TracedSources traced(input.files);
    const ToolchainOutput output =
        toolchain.compile({traced, traced.text(0), input.architecture, input.options});
    std::optional<TracedInclude> open;
    for (const Diagnostic& diagnostic : parse_log(output.log)) {
        const std::string_view message = diagnostic.message;
        if (const std::size_t at = message.find(enters); at != base::npos) {
            std::string_view digits = message.substr(at + enters.size());
            open = traced.includes().at(base::take_number(digits).value_or(0));
        } else if (message.find(leaves) != base::npos) {
            open.reset();
        } else if (open && counts(diagnostic)) {
            return open;
        }
    }
    return std::nullopt;
}

} // namespace kiln::cuda
