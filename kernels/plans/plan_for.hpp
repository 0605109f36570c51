// A "plan" has the kernels and tables for one kind of call. It is any class that is made from a
// Builder and some settings, and from nothing else:
//
//     SortPlan(Builder& builder, Type key, std::size_t value_size);
//     plan_for<SortPlan>(device, key, value_size)->run(queue, ...);
//
// So the settings are the key by which the device remembers it, and the same plan can be made for a
// bundle's target, with no device.
#pragma once

#include "plans/builder.hpp"

#include <kiln/algorithms/operation.hpp>

#include <functional>

namespace kiln::algorithms::detail {

/// Each appends a setting to a plan's key, such that no two different ones give the same bytes.
template <class T>
    requires(std::has_unique_object_representations_v<T> && !std::ranges::range<T>)
void add_to_key(std::string& key, const T& value) {
    key.append(reinterpret_cast<const char*>(&value), sizeof value);
}
inline void add_to_key(std::string& key, std::string_view text) {
    add_to_key(key, text.size());
    key += text;
}
inline void add_to_key(std::string& key, Type type) {
    add_to_key(key, type.kind);
    add_to_key(key, type.width);
    add_to_key(key, type.size);
}
inline void add_to_key(std::string& key, const ElementType& element) {
    add_to_key(key, element.type);
    add_to_key(key, element.is_complex);
    add_to_key(key, element.structure.name);
    add_to_key(key, element.structure.definition);
}
inline void add_to_key(std::string& key, const Operation& operation) {
    add_to_key(key, operation.expression);
    add_to_key(key, operation.identity);
    add_to_key(key, operation.commutes);
}

using PlanMaker = std::function<std::shared_ptr<const void>(Builder&)>;

/// Makes a plan, with smaller work-groups for as long as a kernel needs that. Returns the builder
/// that succeeded, too.
std::pair<std::shared_ptr<const void>, Builder> make_plan(Hardware hardware, const Device& device,
                                                          const PlanMaker& make);

/// What a device does with a plan that it has under the same key.
enum class Remembered : std::uint8_t { reuse, replace };

std::shared_ptr<const void> find_plan(const Device& device, const std::string& key,
                                      const PlanMaker& make, Remembered remembered);

template <class Plan, class... Settings> std::string plan_key(const Settings&... settings) {
    // Its address stands for the class.
    static char tag = 0;
    std::string key;
    key.reserve(256);
    add_to_key(key, &tag);
    (add_to_key(key, settings), ...);
    return key;
}

/// The device's plan for those settings, which is made if it has none. The caller must keep the
/// device alive for as long.
template <class Plan, class... Settings>
std::shared_ptr<const Plan> plan_for(const Device& device, const Settings&... settings) {
    const auto make = [&](Builder& builder) -> std::shared_ptr<const void> {
        return std::make_shared<const Plan>(builder, settings...);
    };
    return std::static_pointer_cast<const Plan>(
        find_plan(device, plan_key<Plan>(settings...), std::cref(make), Remembered::reuse));
}

/// A pointer to the same plan that keeps its device alive, for a user to hold.
template <class Plan>
std::shared_ptr<const Plan> with_device(const Device& device, std::shared_ptr<const Plan> plan) {
    // The plan is destroyed first.
    struct Both {
        Device device;
        std::shared_ptr<const Plan> plan;
    };
    const auto both = std::make_shared<Both>(Both{device, std::move(plan)});
    return {both, both->plan.get()};
}

/// While this lives, it is shown each plan that its thread asks for.
class PlanWatcher {
public:
    using Watch = std::function<void(const Device&, const std::string& key, const PlanMaker&)>;

    explicit PlanWatcher(Watch watch);
    PlanWatcher(const PlanWatcher&) = delete;
    PlanWatcher& operator=(const PlanWatcher&) = delete;
    ~PlanWatcher();

private:
    Watch watch_;
    const Watch* outer_;
};

} // namespace kiln::algorithms::detail
