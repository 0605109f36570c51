#include "build/build.hpp"
#include "handles/access.hpp"

#include <kiln/target.hpp>

namespace kiln {

const std::string& Target::name() const { return detail::state_of(*this).name(); }

BuildReport Target::compile(const Source& source, const BuildOptions& options) const {
    return detail::Build(detail::state_of(*this), source, options).run();
}

std::future<BuildReport> Target::compile_async(const Source& source,
                                               const BuildOptions& options) const {
    const auto& target = detail::Access::share(*this);
    return target->context().slots.start([target, source, options] {
        detail::Build build(*target, source, options);
        build.compile_in(detail::CompileIn::worker);
        return build.run();
    });
}

std::string Target::emit(std::string_view stage, const Source& source,
                         const BuildOptions& options) const {
    return detail::Build(detail::state_of(*this), source, options).emit(stage);
}

} // namespace kiln
