#pragma once

#include "host/run/queue.hpp"

namespace kiln::host {

class Boxes final : public plugin::Boxes {
public:
    plugin::Status copy(plugin::Queue& queue, const plugin::BoxCopy& box) noexcept override {
        return own_queue(queue).copy_later(box);
    }
};

} // namespace kiln::host
