#include "resolver.hpp"

namespace kiln::python {
namespace {

class PythonResolver final : public SourceResolver {
public:
    explicit PythonResolver(std::size_t number) : number_(number) {}

    void find(std::string_view name, SourceLookup& lookup) const override {
        const nb::gil_scoped_acquire gil;
        if (!gil) {
            return lookup.failed("Python has shut down");
        }
        const nb::object answer = nb::module_::import_("kiln.sources")
                                      .attr("_ask")(number_, nb::bytes(name.data(), name.size()));
        if (nb::bytes text; nb::try_cast(answer, text)) {
            lookup.found({text.c_str(), text.size()});
        } else if (!answer.is_none()) {
            lookup.failed(nb::cast<std::string>(answer));
        }
    }

private:
    std::size_t number_;
};

} // namespace

std::shared_ptr<const SourceResolver> python_resolver(std::size_t number) {
    return std::make_shared<PythonResolver>(number);
}

} // namespace kiln::python
