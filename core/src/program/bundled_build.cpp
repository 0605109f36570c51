#include "program/bundled_build.hpp"

#include "base/bytes/digest.hpp"
#include "base/text/words.hpp"
#include "build/bundle/labels.hpp"
#include "config/effective_options.hpp"
#include "handles/access.hpp"
#include "program/bundle_loader.hpp"

#include <algorithm>

namespace kiln::detail {
namespace {

/// Serves one request from the bundles, in four steps:
///
/// 1. Pick the entries of the program. If its sources can be found, those are the entries with the
///    same contents, so an edited source never gets an old binary. Else the names decide.
/// 2. Keep those that were compiled with the same options.
/// 3. Load the one that suits the device best.
/// 4. If none is left, compile: from the sources, else from their copy in the bundle.
class BundledBuild {
public:
    BundledBuild(const BuildRequest& request, std::vector<Offer> offers)
        : request_(request), builder_(*request.builder), device_(builder_.device()),
          offers_(std::move(offers)),
          options_(effective_options(builder_.context().configured_options, request.options)),
          loader_(builder_) {
        try {
            native_language_ = builder_.target().native_language();
        } catch (const DeviceError& error) {
            no_compiler_ = error.what();
            const bool has_cuda_cpp = std::ranges::any_of(offers_, [&](const Offer& offer) {
                return offer.entry->language == Language::cuda_cpp &&
                       offer.entry->backend == device_.info().backend;
            });
            native_language_ = has_cuda_cpp ? Language::cuda_cpp : Language::opencl_c;
        }
    }

    std::optional<Program> run() {
        const std::vector<Offer> named = offers_by_name();
        find_sources(/*may_be_missing=*/!named.empty());
        const std::vector<Offer> own = sources_ ? offers_by_content() : named;
        if (own.empty()) {
            // A library's kernels get generated headers, which differ along with their options.
            const auto has_same_options = [&](const Offer& offer) {
                return has_options(*offer.entry);
            };
            if (!named.empty() && options_.self_contained &&
                std::ranges::none_of(named, has_same_options)) {
                return fall_back(named, other_options(named));
            }
            if (!named.empty()) {
                report_stale(named.front());
            }
            return std::nullopt;
        }
        std::vector<Offer> suited = own;
        std::erase_if(suited, [&](const Offer& offer) { return !has_options(*offer.entry); });
        if (!sources_) {
            require_one_version(suited);
        }
        if (!suited.empty() && wants_checks(suited.front())) {
            return fall_back(own, "a bundle's binary has no checks");
        }
        if (const std::optional<Offer> loaded = loader_.load(suited)) {
            return finish(*loaded);
        }
        return fall_back(own, suited.empty() ? other_options(own) : loader_.misfit(suited));
    }

private:
    /// A bare name takes the first extension that any entry has, as it would among files.
    std::vector<Offer> offers_by_name() const {
        const std::vector<Source::Part>& parts = request_.source.parts();
        std::vector<Offer> named = offers_;
        std::erase_if(
            named, [&](const Offer& offer) { return offer.entry->names.size() != parts.size(); });
        for (std::size_t index = 0; index < parts.size(); ++index) {
            std::vector<Offer> kept;
            const std::string given = bundle_name(parts[index]);
            for (const std::string& name :
                 parts[index].text ? std::vector{given} : names_to_try(given, native_language_)) {
                std::ranges::copy_if(named, std::back_inserter(kept), [&](const Offer& offer) {
                    return offer.entry->names[index] == name;
                });
                if (!kept.empty()) {
                    break;
                }
            }
            named = std::move(kept);
        }
        return named;
    }

    void find_sources(bool may_be_missing) {
        try {
            sources_.emplace(builder_.context().sources.places_for(options_), request_.source,
                             nullptr, native_language_);
        } catch (const SourceError& error) {
            if (error.code() != ErrorCode::source_not_found) {
                throw;
            }
            if (!may_be_missing) {
                raise(error.code(), "{}. The bundles have: {}", error.what(),
                      list_of(offers_, [](const BundleEntry& entry) {
                          return base::join(entry.names, " + ");
                      }));
            }
        }
    }

    std::vector<Offer> offers_by_content() {
        const base::Digest parts = sources_->content_digest();
        std::vector<Offer> same;
        for (const Offer& offer : offers_) {
            if (offer.entry->parts_digest == parts) {
                sources_->replay(offer.entry->trail);
                if (sources_->content_digest() == offer.entry->content_digest) {
                    same.push_back(offer);
                }
            }
        }
        return same;
    }

    bool wants_checks(const Offer& offer) const {
        return builder_.can_check(offer.entry->language) && (sources_ || offer.entry->sources);
    }

    bool has_options(const BundleEntry& entry) const {
        const auto is_there = [&](const std::string& instance) {
            return std::ranges::count(entry.instances, instance) != 0;
        };
        return entry.options == describe_options(options_, entry.backend) &&
               std::ranges::all_of(options_.instantiate, is_there);
    }

    std::string other_options(const std::vector<Offer>& own) const {
        const auto describe = [](const std::string& options,
                                 const std::vector<std::string>& instances) {
            return fmt::format("[{}{}{}]", options, options.empty() || instances.empty() ? "" : " ",
                               base::join(instances, " "));
        };
        return fmt::format(
            "the bundle {} has '{}' with the options {}, and none of those fits {}",
            own.front().bundle->name, own.front().entry->names.front(),
            list_of(
                own,
                [&](const BundleEntry& entry) { return describe(entry.options, entry.instances); }),
            describe(describe_options(options_, device_.info().backend), options_.instantiate));
    }

    void report_stale(const Offer& offer) const {
        const std::string problem =
            fmt::format("the bundle {} no longer matches '{}' or its headers", offer.bundle->name,
                        sources_->file(0).location);
        if (no_compiler_) {
            raise(ErrorCode::bundle_unfit,
                  "{}; make it again, or remove the sources. They can't be compiled here: {}",
                  problem, *no_compiler_);
        }
        device_.logger().warn("{}; using the sources", problem);
    }

    std::optional<Program> fall_back(const std::vector<Offer>& own,
                                     const std::string& problem) const {
        const auto with_sources = std::ranges::find_if(
            own, [](const Offer& offer) { return offer.entry->sources.has_value(); });
        if (!sources_ && with_sources == own.end()) {
            raise(ErrorCode::bundle_unfit, "{}, and it has no sources", problem);
        }
        if (no_compiler_) {
            raise(ErrorCode::bundle_unfit, "{}. Its sources can't be compiled here: {}", problem,
                  *no_compiler_);
        }
        device_.logger().log(LogLevel::info, "{}; using the sources", problem);
        if (sources_) {
            return std::nullopt;
        }
        return compile_program({request_.builder,
                                Source::from_snapshot(*with_sources->entry->sources),
                                request_.options});
    }

    Program finish(const Offer& offer) {
        const BundleEntry& entry = *offer.entry;
        ProgramState state = loader_.state(entry, request_);
        std::optional<Snapshot> snapshot = entry.sources;
        if (sources_) {
            sources_->replay(entry.trail);
            state.report.dependencies = sources_->dependencies();
            snapshot = sources_->snapshot();
        }
        if (entry.language == Language::cuda_cpp && snapshot && !no_compiler_) {
            state.instances = std::make_unique<Instances>(std::make_unique<Build>(
                builder_.target(), Source::from_snapshot(std::move(*snapshot)), request_.options));
        }
        state.bundled_language = entry.language;
        device_.logger().log(LogLevel::info, "'{}' for {}:{}: found in the bundle {}", state.name,
                             entry.backend, entry.target, offer.bundle->name);
        return Access::make<Program>(std::make_shared<const ProgramState>(std::move(state)));
    }

    const BuildRequest& request_;
    DeviceBuilder& builder_;
    DeviceState& device_;
    std::vector<Offer> offers_;
    BuildOptions options_;
    BundleLoader loader_;
    Language native_language_ = Language::opencl_c;
    std::optional<std::string> no_compiler_;
    std::optional<SourceSet> sources_;
};

bool finds_sources(const BuildContext& context, const BundleEntry& entry) {
    try {
        SourceSet sources(context.sources.places_for(context.configured_options),
                          Source::join({entry.names.begin(), entry.names.end()}), nullptr,
                          entry.language);
        sources.replay(entry.trail);
        return sources.content_digest() == entry.content_digest;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

bool has_irreplaceable_binary(const DeviceBuilder& builder) {
    return std::ranges::any_of(offers_of(builder.bundles()), [&](const Offer& offer) {
        const BundleEntry& entry = *offer.entry;
        if (binary_rank(builder.device(), entry) == 0) {
            return false;
        }
        return entry.language != Language::opencl_c ||
               !(entry.sources || finds_sources(builder.context(), entry));
    });
}

bool has_bundled_binary(const DeviceBuilder& builder) {
    return std::ranges::any_of(offers_of(builder.bundles()), [&](const Offer& offer) {
        return binary_rank(builder.device(), *offer.entry) != 0;
    });
}

std::optional<Program> build_from_bundles(const BuildRequest& request) {
    std::vector<Offer> offers = offers_of(request.builder->bundles());
    return offers.empty() ? std::nullopt : BundledBuild(request, std::move(offers)).run();
}

} // namespace kiln::detail
