#include <kiln/c/memory.h>

#include "boundary/launch_arguments.hpp"
#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"
#include "boundary/type_numbers.hpp"

namespace kiln::c {
namespace {

static_assert(static_cast<int>(MapAccess::read_write) == KILN_MAP_READ_WRITE);

std::optional<Box> box_of(const kiln_box* box) {
    if (box == nullptr) {
        return std::nullopt;
    }
    const auto corner_of = [](const kiln_corner& at) {
        return Corner{at.x, at.y, at.z, at.pitch, at.slice_pitch};
    };
    return Box{box->width, box->height, box->depth, corner_of(box->from), corner_of(box->to)};
}

/// One side of a transfer, and what keeps it alive.
struct BorrowedSide {
    dynamic::Side side;
    Borrow borrow;
};

template <class Handle> BorrowedSide borrow_side(kiln_handle handle, std::string_view parameter) {
    Use<Handle> memory(handle, parameter);
    if constexpr (std::is_same_v<Handle, kiln_host_buffer>) {
        return {{memory->element, memory->bytes}, std::move(memory).borrow()};
    } else {
        return {*memory, std::move(memory).borrow()};
    }
}

BorrowedSide device_side(kiln_handle handle, std::string_view parameter,
                         std::string_view wanted = "a kiln_buffer or a kiln_image") {
    switch (kind_of(handle)) {
    case Kind::buffer:
        return borrow_side<kiln_buffer>(handle, parameter);
    case Kind::image:
        return borrow_side<kiln_image>(handle, parameter);
    default:
        reject_handle(handle, parameter, wanted);
    }
}

BorrowedSide device_or_pinned_side(kiln_handle handle, std::string_view parameter) {
    return kind_of(handle) == Kind::host_buffer
               ? borrow_side<kiln_host_buffer>(handle, parameter)
               : device_side(handle, parameter,
                             "a kiln_buffer, a kiln_image or a kiln_host_buffer");
}

/// `Data` is `void` or `const void`.
template <class Data> dynamic::Side host_side(kiln_type element, Data* data, std::size_t count) {
    const dynamic::DataType& type = type_of(element, "element");
    size_in_bytes(data, count, type.size(), "data");
    return {type, data, count};
}

/// The elements of a buffer, a host buffer or a mapping. A buffer's have no address.
struct Elements {
    dynamic::DataType type;
    std::size_t size_bytes = 0;
    void* data = nullptr;
};

Elements host_elements(kiln_handle memory, std::string_view wanted) {
    const auto elements = [](const auto& typed) {
        return Elements{typed.element, typed.bytes.size(), typed.bytes.data()};
    };
    switch (kind_of(memory)) {
    case Kind::host_buffer:
        return elements(*Use<kiln_host_buffer>(memory, "memory"));
    case Kind::mapping:
        return Use<kiln_mapping>(memory, "memory")->with(elements);
    default:
        reject_handle(memory, "memory", wanted);
    }
}

Elements any_elements(kiln_handle memory) {
    if (kind_of(memory) != Kind::buffer) {
        return host_elements(memory, "a kiln_buffer, a kiln_host_buffer or a kiln_mapping");
    }
    const Use<kiln_buffer> buffer(memory, "memory");
    return {buffer->element(), buffer->bytes().size()};
}

} // namespace
} // namespace kiln::c

using namespace kiln::c;

kiln_status kiln_buffer_create(kiln_queue queue, kiln_type element, size_t count,
                               kiln_buffer* buffer) {
    return guarded(__func__, [&] {
        output(buffer, "buffer");
        const Use used = use(queue, "queue");
        *buffer =
            make<kiln_buffer>(kiln::dynamic::allocate(*used, type_of(element, "element"), count));
    });
}

kiln_status kiln_buffer_create_from(kiln_queue queue, kiln_type element, const void* data,
                                    size_t count, kiln_buffer* buffer) {
    return guarded(__func__, [&] {
        output(buffer, "buffer");
        const Use used = use(queue, "queue");
        const kiln::dynamic::Side from = host_side(element, data, count);
        const auto to = kiln::dynamic::allocate(*used, type_of(element, "element"), count);
        kiln::dynamic::copy(*used, from, to);
        *buffer = make<kiln_buffer>(to);
    });
}

kiln_status kiln_buffer_slice(kiln_buffer buffer, size_t first, size_t count, kiln_buffer* slice) {
    return guarded(__func__, [&] {
        output(slice, "slice");
        *slice = make<kiln_buffer>(use(buffer, "buffer")->slice(first, count));
    });
}

kiln_status kiln_buffer_as(kiln_buffer buffer, kiln_type element, kiln_buffer* view) {
    return guarded(__func__, [&] {
        output(view, "view");
        *view = make<kiln_buffer>(use(buffer, "buffer")->as(type_of(element, "element")));
    });
}

kiln_status kiln_memory_get_type(kiln_handle memory, kiln_type* element) {
    return guarded(__func__, [&] {
        output(element, "element");
        *element = number_of(any_elements(memory).type);
    });
}

kiln_status kiln_memory_get_count(kiln_handle memory, size_t* count) {
    return guarded(__func__, [&] {
        output(count, "count");
        const Elements elements = any_elements(memory);
        *count = elements.size_bytes / elements.type.size();
    });
}

kiln_status kiln_memory_get_data(kiln_handle memory, kiln_type element, void** data) {
    return guarded(__func__, [&] {
        output(data, "data");
        const Elements elements = host_elements(memory, "a kiln_host_buffer or a kiln_mapping");
        const kiln::dynamic::DataType& wanted = type_of(element, "element");
        if (element != KILN_BYTES && wanted != elements.type) {
            reject("memory", "holds " + to_string(elements.type) + ", not " + to_string(wanted));
        }
        *data = elements.data;
    });
}

kiln_status kiln_queue_upload(kiln_queue queue, kiln_type element, const void* data, size_t count,
                              kiln_handle to, const kiln_box* box) {
    return guarded(__func__, [&] {
        const Use used = use(queue, "queue");
        kiln::dynamic::copy(*used, host_side(element, data, count), device_side(to, "to").side,
                            box_of(box));
    });
}

kiln_status kiln_queue_download(kiln_queue queue, kiln_handle from, kiln_type element, void* data,
                                size_t count, const kiln_box* box) {
    return guarded(__func__, [&] {
        const Use used = use(queue, "queue");
        kiln::dynamic::copy(*used, device_side(from, "from").side, host_side(element, data, count),
                            box_of(box));
    });
}

kiln_status kiln_queue_copy(kiln_queue queue, kiln_handle from, kiln_handle to,
                            const kiln_box* box) {
    return guarded(__func__, [&] {
        const Use used = use(queue, "queue");
        const BorrowedSide read = device_or_pinned_side(from, "from");
        kiln::dynamic::copy(*used, read.side, device_or_pinned_side(to, "to").side, box_of(box));
    });
}

kiln_status kiln_queue_fill(kiln_queue queue, kiln_handle to, kiln_type type, const void* value,
                            const kiln_box* box) {
    return guarded(__func__, [&] {
        const Use used = use(queue, "queue");
        const kiln::dynamic::Value pattern = value_of(type, value, "value");
        if (kind_of(to) == Kind::buffer) {
            kiln::dynamic::fill(*used, *Use<kiln_buffer>(to, "to"), pattern, box_of(box));
        } else if (kind_of(to) == Kind::image) {
            kiln::dynamic::fill(*used, *Use<kiln_image>(to, "to"), pattern, box_of(box));
        } else {
            reject_handle(to, "to", "a kiln_buffer or a kiln_image");
        }
    });
}

kiln_status kiln_host_buffer_create(kiln_queue queue, kiln_type element, size_t count,
                                    kiln_host_buffer* buffer) {
    return guarded(__func__, [&] {
        output(buffer, "buffer");
        const Use used = use(queue, "queue");
        const kiln::dynamic::DataType& type = type_of(element, "element");
        auto bytes = used->allocate_host<std::byte>(size_in_bytes(count, type.size(), "buffer"));
        *buffer = make<kiln_host_buffer>(TypedHostBuffer{type, std::move(bytes)});
    });
}

kiln_status kiln_host_buffer_pin(kiln_queue queue, kiln_type element, void* data, size_t count,
                                 kiln_host_buffer* buffer) {
    return guarded(__func__, [&] {
        output(buffer, "buffer");
        const Use used = use(queue, "queue");
        const kiln::dynamic::DataType& type = type_of(element, "element");
        auto bytes = used->pin(std::span(static_cast<std::byte*>(data),
                                         size_in_bytes(data, count, type.size(), "data")));
        *buffer = make<kiln_host_buffer>(TypedHostBuffer{type, std::move(bytes)});
    });
}

kiln_status kiln_host_buffer_slice(kiln_host_buffer buffer, size_t first, size_t count,
                                   kiln_host_buffer* slice) {
    return guarded(__func__, [&] {
        output(slice, "slice");
        const Use whole = use(buffer, "buffer");
        const std::size_t size = whole->element.size();
        const std::size_t available = whole->bytes.size() / size;
        if (first > available || count > available - first) {
            reject("buffer", "has " + std::to_string(available) + " elements, so not " +
                                 std::to_string(count) + " from " + std::to_string(first) + " on");
        }
        auto bytes = whole->bytes.slice(first * size, count * size);
        *slice = make<kiln_host_buffer>(TypedHostBuffer{whole->element, std::move(bytes)});
    });
}

kiln_status kiln_queue_map(kiln_queue queue, kiln_buffer buffer, kiln_map_access access,
                           kiln_mapping* mapping) {
    return guarded(__func__, [&] {
        output(mapping, "mapping");
        const Use used = use(queue, "queue");
        const Use mapped = use(buffer, "buffer");
        auto bytes =
            used->map(mapped->bytes(), choice_of(access, kiln::MapAccess::read_write, "access"));
        *mapping = make<kiln_mapping>(TypedMapping{mapped->element(), std::move(bytes)});
    });
}

kiln_status kiln_mapping_unmap(kiln_mapping mapping) {
    return guarded(__func__, [&] {
        use(mapping, "mapping")->with([](TypedMapping& it) { it.bytes.unmap(); });
    });
}
