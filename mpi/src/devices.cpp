// Assigns the devices of a node to its ranks.
#include "all_or_none.hpp"
#include "communicator.hpp"
#include "errors.hpp"

#include <kiln/error.hpp>
#include <kiln/mpi.hpp>

#include <algorithm>

namespace kiln::mpi {
namespace {

/// The devices of the best one's type, with each piece of hardware once. Those of the best device's
/// backend come first. Another backend's device counts only if its UUID shows that it is new.
std::vector<Device> distinct_devices(const Runtime& runtime) {
    const Device best = runtime.device();
    std::vector<Device> all = runtime.devices(runtime.config().device);
    std::ranges::stable_partition(
        all, [&](const Device& device) { return device.backend() == best.backend(); });
    std::vector<Device> distinct;
    for (const Device& device : all) {
        const bool has_uuids = !device.uuid().empty() && !best.uuid().empty();
        const bool is_new = has_uuids
                                ? std::ranges::count(distinct, device.uuid(), &Device::uuid) == 0
                                : device.backend() == best.backend();
        if (is_new && device.type() == best.type()) {
            distinct.push_back(device);
        }
    }
    return distinct;
}

} // namespace

Device device_for_rank(const Runtime& runtime, MPI_Comm communicator) {
    const detail::ReturnErrors errors(communicator);
    const auto place = static_cast<std::size_t>(
        detail::rank_in(detail::Communicator::by_node(communicator).handle()));
    Device own;
    detail::all_or_none(communicator, [&] {
        const std::vector<Device> devices = distinct_devices(runtime);
        own = devices[place % devices.size()];
    });
    return own;
}

} // namespace kiln::mpi
