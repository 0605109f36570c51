#pragma once

#include <kiln/queue.hpp>

namespace kiln::algorithms::detail {

/// The buffers and images that a kernel may write. It saves their initial contents, so that each
/// candidate starts from the same, and restores them when it is destroyed.
class Outputs {
public:
    Outputs(Queue queue, const Signature& kernel, const std::vector<Argument>& arguments);
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;
    ~Outputs();

    /// Queues copying the initial contents back.
    void restore() const;
    /// Takes the present contents as the right result. Returns whether they differ from the initial
    /// ones.
    bool keep_as_reference();
    /// Describes the first difference from the right result; empty if there is none.
    std::string difference(double tolerance) const;

private:
    struct Output {
        std::string name;
        Type type;
        /// Either `buffer` or `image` is set.
        Buffer<std::byte> buffer;
        Image image;
        Buffer<std::byte> initial;
        std::vector<std::byte> reference{};
        /// The largest magnitude that the reference wrote, to which the tolerance is relative.
        double largest = 0;
    };

    std::vector<std::byte> download_initial(const Output& output) const;
    std::vector<std::byte> download(const Output& output) const;

    Queue queue_;
    std::vector<Output> outputs_;
};

} // namespace kiln::algorithms::detail
