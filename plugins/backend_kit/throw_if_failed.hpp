#pragma once

#include <kiln/plugin/status.hpp>

namespace kiln::kit {

/// The reverse of `plugin::guard`: throws the Failure that `status` holds, if any.
inline void throw_if_failed(const plugin::Status& status) {
    if (!status.ok()) {
        throw plugin::Failure(status.failure());
    }
}

} // namespace kiln::kit
