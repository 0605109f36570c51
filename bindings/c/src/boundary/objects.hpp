// Which C++ object stands behind each type of handle, and how a function reaches it:
//
//     output(event, "event");
//     *event = make<kiln_event>(use(queue, "queue")->record());
#pragma once

#include "boundary/description.hpp"
#include "boundary/handle_table.hpp"

#include <kiln/dynamic.hpp>

#include <future>
#include <map>
#include <mutex>

namespace kiln::c {

/// A value that threads may share, though its C++ type doesn't allow that.
template <class T> class Locked {
public:
    explicit Locked(T value) : value_(std::move(value)) {}

    T copy() {
        return with([](T& value) { return value; });
    }
    template <class Work> auto with(const Work& work) {
        const std::lock_guard lock(mutex_);
        return work(value_);
    }

private:
    std::mutex mutex_;
    T value_;
};

/// A graph, with the kernel of each launch that C has added, which checks a new argument's fields.
struct GraphWithKernels {
    explicit GraphWithKernels(Graph made) : graph(std::move(made)) {}

    Graph graph;
    Locked<std::map<std::size_t, dynamic::AnyKernel>> kernels{{}};
};

/// Pinned memory, with the type of its elements.
struct TypedHostBuffer {
    dynamic::DataType element;
    HostBuffer<std::byte> bytes;
};

/// A mapping, likewise.
struct TypedMapping {
    dynamic::DataType element;
    Mapping<std::byte> bytes;
};

template <Kind which, class T> struct Holds {
    static constexpr Kind kind = which;
    using Value = T;
};

/// Has the `kind` of a type of handle, and the `Value` behind it.
template <class Handle> struct Behind;
// clang-format off
template <> struct Behind<kiln_config> : Holds<Kind::config, Locked<Config>> {};
template <> struct Behind<kiln_runtime> : Holds<Kind::runtime, Runtime> {};
template <> struct Behind<kiln_device> : Holds<Kind::device, Device> {};
template <> struct Behind<kiln_target> : Holds<Kind::target, Target> {};
template <> struct Behind<kiln_resolver> : Holds<Kind::resolver, std::shared_ptr<const SourceResolver>> {};
template <> struct Behind<kiln_lookup> : Holds<Kind::lookup, Locked<SourceLookup>> {};
template <> struct Behind<kiln_source> : Holds<Kind::source, Source> {};
template <> struct Behind<kiln_options> : Holds<Kind::options, Locked<BuildOptions>> {};
template <> struct Behind<kiln_future> : Holds<Kind::future, std::shared_future<Program>> {};
template <> struct Behind<kiln_program> : Holds<Kind::program, Program> {};
template <> struct Behind<kiln_kernel> : Holds<Kind::kernel, dynamic::AnyKernel> {};
template <> struct Behind<kiln_bundle> : Holds<Kind::bundle, Bundle> {};
template <> struct Behind<kiln_queue> : Holds<Kind::queue, Queue> {};
template <> struct Behind<kiln_event> : Holds<Kind::event, Event> {};
template <> struct Behind<kiln_graph> : Holds<Kind::graph, GraphWithKernels> {};
template <> struct Behind<kiln_buffer> : Holds<Kind::buffer, dynamic::AnyBuffer> {};
template <> struct Behind<kiln_host_buffer> : Holds<Kind::host_buffer, TypedHostBuffer> {};
template <> struct Behind<kiln_mapping> : Holds<Kind::mapping, Locked<TypedMapping>> {};
template <> struct Behind<kiln_image> : Holds<Kind::image, Image> {};
// clang-format on

/// An entry that keeps the struct which describes it, from the first time that C asks.
struct DescribedEntry : Entry {
    std::mutex mutex;
    Description description;
    const void* described = nullptr;
};

template <class Value> struct ValueEntry final : DescribedEntry {
    template <class Given>
    explicit ValueEntry(std::in_place_t /*tag*/, Given&& given)
        : value(std::forward<Given>(given)) {}
    Value value;
};

/// Points to the value behind a handle, and keeps it alive even if another thread releases that.
template <class Handle> class Use {
public:
    using Value = typename Behind<Handle>::Value;

    /// Throws Failure, which names the `parameter`, unless `handle` is a live one of this type.
    Use(kiln_handle handle, std::string_view parameter)
        : borrow_(handle, Behind<Handle>::kind, parameter) {}

    Value& operator*() const noexcept { return entry().value; }
    Value* operator->() const noexcept { return &entry().value; }

    /// What `describe` makes of the value. It is the same for as long as the handle lives.
    auto described() const {
        ValueEntry<Value>& held = entry();
        const std::lock_guard lock(held.mutex);
        if (held.described == nullptr) {
            held.described = describe(held.description, held.value);
        }
        return static_cast<decltype(describe(held.description, held.value))>(held.described);
    }

    /// Hands on the duty to keep the value alive.
    Borrow borrow() && noexcept { return std::move(borrow_); }

private:
    ValueEntry<Value>& entry() const noexcept {
        return static_cast<ValueEntry<Value>&>(borrow_.entry());
    }

    Borrow borrow_;
};

template <class Object> Use<Object*> use(Object* handle, std::string_view parameter) {
    return {handle, parameter};
}

/// A new handle to a value that is made from `given`.
template <class Handle, class Given> Handle make(Given&& given) {
    using Held = ValueEntry<typename Behind<Handle>::Value>;
    return static_cast<Handle>(add_handle(
        Behind<Handle>::kind, std::make_unique<Held>(std::in_place, std::forward<Given>(given))));
}

/// The struct that `build` makes in a Description, with a new handle to that as its `owner`.
template <class Build> auto* make_owned(const Build& build) {
    auto entry = std::make_unique<DescribedEntry>();
    auto& made = build(entry->description);
    made.owner = add_handle(Kind::owner, std::move(entry));
    return &made;
}

/// A copy of the options behind a handle, which may be null.
inline BuildOptions options_of(kiln_options options) {
    return options != nullptr ? use(options, "options")->copy() : BuildOptions();
}

} // namespace kiln::c
