// Each plan that the user's code asks for is made once more for each target, to learn its programs.
#include "building_blocks/operands.hpp"
#include "plans/plan_for.hpp"

#include <kiln/algorithms/bundle.hpp>
#include <kiln/runtime.hpp>

#include <set>

namespace kiln::algorithms {
namespace detail {
namespace {

/// The programs for one target.
class TargetPrograms {
public:
    explicit TargetPrograms(const Target& target) : recipe_{.targets = {target}} {}

    /// `running` is the device that the plan was asked for.
    void add(const Device& running, const PlanMaker& make) {
        const Target& target = recipe_.targets.front();
        std::optional<Hardware> hardware = Hardware::of(target);
        const Device device = hardware ? Device() : device_of(target, running.runtime());
        if (!hardware) {
            hardware = Hardware::of(device);
            hardware->is_checked = false;
        }
        const Builder builder = make_plan(*hardware, device, make).second;
        for (const BundleRecipe::Program& program : builder.programs()) {
            if (known_.insert(describe(program)).second) {
                recipe_.programs.push_back(program);
            }
        }
    }

    Bundle compile() const { return Bundle::compile(recipe_); }

private:
    static Device device_of(const Target& target, const Runtime& runtime) {
        for (const Device& device :
             runtime.devices(target.name().substr(0, target.name().find(':')))) {
            if (device.target() == target) {
                return device;
            }
        }
        refuse("bundle", "the target '" + target.name() + "' is of another runtime than the work");
    }

    static std::string describe(const BundleRecipe::Program& program) {
        std::string text = program.source.parts().front().name;
        for (const auto& [name, value] : program.options.defines) {
            add_to_key(text, name);
            add_to_key(text, value.text());
        }
        return text;
    }

    BundleRecipe recipe_;
    std::set<std::string> known_;
};

} // namespace
} // namespace detail

Bundle bundle(const std::vector<Target>& targets, const std::function<void()>& work) {
    using namespace detail;
    std::vector<TargetPrograms> lists(targets.begin(), targets.end());
    std::set<std::string> keys;
    {
        const PlanWatcher watcher(
            [&](const Device& device, const std::string& key, const PlanMaker& make) {
                if (keys.insert(key).second) {
                    for (TargetPrograms& list : lists) {
                        list.add(device, make);
                    }
                }
            });
        work();
    }
    if (targets.empty() || keys.empty()) {
        refuse("bundle", "it needs a target, and work that uses an algorithm");
    }
    std::vector<Bundle> parts;
    parts.reserve(lists.size());
    for (const TargetPrograms& list : lists) {
        parts.push_back(list.compile());
    }
    return Bundle::join(parts);
}

} // namespace kiln::algorithms
