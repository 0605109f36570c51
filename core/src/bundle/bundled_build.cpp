#include "bundle/bundled_build.hpp"

#include "api/access.hpp"
#include "base/bytes/digest.hpp"
#include "base/text/words.hpp"
#include "bundle/bundle_state.hpp"
#include "bundle/labels.hpp"
#include "compile/effective_options.hpp"
#include "runtime/runtime_state.hpp"

#include <kiln/device.hpp>

#include <algorithm>
#include <set>

namespace kiln {
namespace detail {
namespace {

/// An entry, and the bundle that holds it.
struct Offer {
    std::shared_ptr<const BundleState> bundle;
    const BundleEntry* entry;
};

std::vector<Offer> offers_of(const std::vector<Bundle>& bundles) {
    std::vector<Offer> offers;
    for (const Bundle& bundle : bundles) {
        for (const BundleEntry& entry : state_of(bundle).entries) {
            offers.push_back({Access::share(bundle), &entry});
        }
    }
    return offers;
}

unsigned rank(DeviceState& device, const BundleEntry& entry) {
    if (entry.backend != device.info().backend) {
        return 0;
    }
    plugin::Binaries* const binaries = device.binaries();
    if (binaries != nullptr) {
        return binaries->rank(entry.target);
    }
    return entry.device == device_kind(device.info()) ? 1 : 0;
}

/// The distinct texts that `describe` gives.
template <class Describe>
std::string list_of(const std::vector<Offer>& offers, const Describe& describe) {
    std::set<std::string> texts;
    for (const Offer& offer : offers) {
        texts.insert(describe(*offer.entry));
    }
    return base::join(std::vector(texts.begin(), texts.end()));
}

/// With no sources to decide, two versions of one program would leave the choice to chance.
void require_one_version(const std::vector<Offer>& offers) {
    for (const Offer& first : offers) {
        for (const Offer& second : offers) {
            // Within one bundle, a macro may name another header for another target.
            const bool are_rivals =
                first.entry->backend == second.entry->backend &&
                (first.bundle != second.bundle || first.entry->target == second.entry->target);
            if (are_rivals && first.entry->content_digest != second.entry->content_digest) {
                raise(ErrorCode::bundle_unfit,
                      "the bundles {} and {} have '{}' from different sources; remove the older",
                      first.bundle->name, second.bundle->name, first.entry->names.front());
            }
        }
    }
}

/// Loads the best binary that the driver takes.
class Loader {
public:
    explicit Loader(DeviceState& device) : device_(device) {}

    /// Returns that binary's offer, or nothing.
    std::optional<Offer> load(std::vector<Offer> offers) {
        const auto rank_of = [&](const Offer& offer) { return rank(device_, *offer.entry); };
        std::ranges::stable_sort(offers, std::greater(), rank_of);
        const auto found = std::ranges::find_if(offers, [&](const Offer& offer) {
            return rank_of(offer) != 0 && try_load(*offer.entry);
        });
        return found != offers.end() ? std::optional(*found) : std::nullopt;
    }

    ProgramState state(const BundleEntry& entry, BuildRequest request) const {
        BuildReport report = report_of(Origin::bundle, program_->metadata());
        report.source_digest = entry.content_digest.hex();
        return {std::move(request),
                entry.names.front(),
                {entry.trail, entry.content_digest},
                std::move(report),
                program_,
                nullptr};
    }

    /// Why none of `offers` was loaded.
    std::string misfit(const std::vector<Offer>& offers) const {
        const std::string targets = list_of(offers, [](const BundleEntry& entry) {
            return fmt::format("{}:{}{}", entry.backend, entry.target,
                               entry.device.empty() ? "" : " (" + entry.device + ")");
        });
        return fmt::format("the bundle {} has '{}' for {}, and none of those fits {} ({}){}",
                           offers.front().bundle->name, offers.front().entry->names.front(),
                           targets, device_.info().selector, device_kind(device_.info()),
                           refusals_);
    }

private:
    bool try_load(const BundleEntry& entry) {
        const auto& [metadata, binary] = entry.program;
        const base::Digest key = base::Digest::of(encode_program(metadata, binary));
        program_ = device_.programs().find(key);
        if (program_) {
            return true;
        }
        std::unique_ptr<plugin::Program> loaded;
        if (const plugin::Status status = device_.load(binary, loaded); !status.ok()) {
            refusals_ +=
                fmt::format("; the driver refused {}: {}", entry.target, status.failure().message);
            return false;
        }
        program_ = std::make_shared<LoadedProgram>(device_, adopt(std::move(loaded)), metadata);
        if (device_.runtime().config().cache.enabled) {
            device_.programs().insert(key, program_);
        }
        return true;
    }

    DeviceState& device_;
    std::shared_ptr<LoadedProgram> program_;
    std::string refusals_;
};

/// Where the sources are there, their contents decide which entries are theirs. Else their names
/// do.
class BundledBuild {
public:
    BundledBuild(const BuildRequest& request, std::vector<Offer> offers)
        : request_(request), device_(*request.device), offers_(std::move(offers)),
          options_(effective_options(device_.runtime().config().build, request.options)),
          loader_(device_) {
        try {
            native_language_ = device_.target().native_language();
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
        find_sources(!named.empty());
        const std::vector<Offer> own = sources_ ? offers_by_content() : named;
        if (own.empty()) {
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
            sources_.emplace(device_.runtime().search_places(options_), request_.source, nullptr,
                             native_language_);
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
        return compile_program({request_.device,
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
                device_.target(), Source::from_snapshot(std::move(*snapshot)), request_.options));
        }
        state.bundled_language = entry.language;
        device_.logger().log(LogLevel::info, "'{}' for {}:{}: found in the bundle {}", state.name,
                             entry.backend, entry.target, offer.bundle->name);
        return Access::make<Program>(std::make_shared<const ProgramState>(std::move(state)));
    }

    const BuildRequest& request_;
    DeviceState& device_;
    std::vector<Offer> offers_;
    BuildOptions options_;
    Loader loader_;
    Language native_language_ = Language::opencl_c;
    std::optional<std::string> no_compiler_;
    std::optional<SourceSet> sources_;
};

bool finds_sources(RuntimeState& runtime, const BundleEntry& entry) {
    try {
        SourceSet sources(runtime.search_places(runtime.config().build),
                          Source::join({entry.names.begin(), entry.names.end()}), nullptr,
                          entry.language);
        sources.replay(entry.trail);
        return sources.content_digest() == entry.content_digest;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

bool has_irreplaceable_binary(DeviceState& device) {
    return std::ranges::any_of(offers_of(device.runtime().bundles()), [&](const Offer& offer) {
        const BundleEntry& entry = *offer.entry;
        if (rank(device, entry) == 0) {
            return false;
        }
        return entry.language != Language::opencl_c ||
               !(entry.sources || finds_sources(device.runtime(), entry));
    });
}

bool has_bundled_binary(DeviceState& device) {
    return std::ranges::any_of(offers_of(device.runtime().bundles()),
                               [&](const Offer& offer) { return rank(device, *offer.entry) != 0; });
}

std::optional<Program> build_from_bundles(const BuildRequest& request) {
    std::vector<Offer> offers = offers_of(request.device->runtime().bundles());
    return offers.empty() ? std::nullopt : BundledBuild(request, std::move(offers)).run();
}

} // namespace detail

Program Device::load(const Bundle& bundle) const {
    const std::vector<detail::Offer> offers = detail::offers_of({bundle});
    const auto is_first = [&](const detail::Offer& offer) {
        const detail::BundleEntry& first = *offers.front().entry;
        return offer.entry->names == first.names &&
               (offer.entry->backend != first.backend || offer.entry->options == first.options);
    };
    if (offers.empty() || !std::ranges::all_of(offers, is_first)) {
        detail::raise(ErrorCode::invalid_argument,
                      "only a bundle of one program can be loaded; add this one to the runtime, "
                      "and build by name");
    }
    detail::require_one_version(offers);
    detail::Loader loader(detail::state_of(*this));
    const std::optional<detail::Offer> loaded = loader.load(offers);
    if (!loaded) {
        detail::throw_error(ErrorCode::bundle_unfit, loader.misfit(offers));
    }
    detail::ProgramState state =
        loader.state(*loaded->entry, {detail::Access::share(*this), Source::join({}), {}});
    return detail::Access::make<Program>(
        std::make_shared<const detail::ProgramState>(std::move(state)));
}

} // namespace kiln
