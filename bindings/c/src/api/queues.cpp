#include <kiln/c/queues.h>

#include "boundary/callback.hpp"
#include "boundary/launch_arguments.hpp"
#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"

using namespace kiln::c;

kiln_status kiln_queue_get_device(kiln_queue queue, kiln_device* device) {
    return guarded(__func__, [&] {
        output(device, "device");
        *device = make<kiln_device>(use(queue, "queue")->device());
    });
}

kiln_status kiln_queue_launch(kiln_queue queue, kiln_kernel kernel, const kiln_range* range,
                              const kiln_argument* arguments, size_t argument_count) {
    return guarded(__func__, [&] {
        const Use used = use(queue, "queue");
        use(kernel, "kernel")
            ->launch(*used, range_of(range), LaunchArguments(arguments, argument_count).list());
    });
}

kiln_status kiln_queue_finish(kiln_queue queue) {
    return guarded(__func__, [&] { use(queue, "queue")->finish(); });
}

kiln_status kiln_queue_then(kiln_queue queue, kiln_callback callback, void* user_data,
                            kiln_destroy_callback destroy) {
    return guarded(__func__, [&] {
        const std::shared_ptr<void> data = own_user_data(user_data, destroy);
        const Use used = use(queue, "queue");
        required(callback, "callback");
        used->then([callback, data] { call_back([&] { return callback(data.get()); }); });
    });
}

kiln_status kiln_queue_record(kiln_queue queue, kiln_event* event) {
    return guarded(__func__, [&] {
        output(event, "event");
        *event = make<kiln_event>(use(queue, "queue")->record());
    });
}

kiln_status kiln_queue_wait(kiln_queue queue, kiln_event event) {
    return guarded(__func__, [&] { use(queue, "queue")->wait(*use(event, "event")); });
}

kiln_status kiln_event_is_done(kiln_event event, int32_t* is_done) {
    return guarded(__func__, [&] {
        output(is_done, "is_done");
        *is_done = use(event, "event")->done();
    });
}

kiln_status kiln_event_wait(kiln_event event) {
    return guarded(__func__, [&] { use(event, "event")->wait(); });
}

kiln_status kiln_event_elapsed(kiln_event start, kiln_event end, double* seconds) {
    return guarded(__func__, [&] {
        output(seconds, "seconds");
        const Use first = use(start, "start");
        *seconds = kiln::elapsed(*first, *use(end, "end")).count();
    });
}
