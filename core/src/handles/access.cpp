#include "handles/access.hpp"

#include "errors/raise.hpp"

namespace kiln::detail {

void throw_empty_handle() {
    throw_error(ErrorCode::invalid_argument,
                "a Kiln handle is empty: it was default-constructed or moved from");
}

} // namespace kiln::detail
