#include "os/plugin_ptr.hpp"

#include "api/raise.hpp"

namespace kiln::detail {

void raise_forked() {
    raise(ErrorCode::device_lost,
          "devices can't be used in a process that was forked after a driver had started; fork "
          "before asking for a device, or exec a new program");
}

} // namespace kiln::detail
