#pragma once

#include <kiln/queue.hpp>

namespace kiln::algorithms::detail {

/// The buffers and images that a kernel may write. Their first contents come back when this goes.
class Outputs {
public:
    Outputs(Queue queue, const Signature& kernel, const std::vector<Argument>& arguments);
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;
    ~Outputs();

    void restore() const;
    /// Takes what they hold now to be right, and says whether that is anything new.
    bool keep_as_reference();
    /// Where they differ from that; else an empty string.
    std::string difference(double tolerance) const;

private:
    struct Output {
        std::string name;
        Type type;
        /// One of these is empty.
        Buffer<std::byte> buffer;
        Image image;
        Buffer<std::byte> first;
        std::vector<std::byte> reference{};
        /// Of the floating values that the reference wrote.
        double largest = 0;
    };

    /// What it holds now, or with `first` what it held.
    std::vector<std::byte> download(const Output& output, bool first = false) const;

    Queue queue_;
    std::vector<Output> outputs_;
};

} // namespace kiln::algorithms::detail
