#include "building_blocks/operands.hpp"
#include "matmul/tuned_product.hpp"
#include "plans/plan_for.hpp"

namespace kiln::algorithms::detail {
namespace {

/// No kernel moves more than four doubles at once.
constexpr Alignments fully_aligned{32, 32, 32};

std::uint32_t alignment_of(const Bytes& buffer) {
    std::uint32_t alignment = fully_aligned[0];
    while (!buffer.is_aligned(alignment)) {
        alignment /= 2;
    }
    return alignment;
}

/// Whether it is c = a b with no more options than alpha and beta.
bool is_plain(const Geometry& shape) {
    const Geometry plain = Geometry::of({shape.m, shape.n, shape.k}, {});
    return std::ranges::equal(std::as_bytes(std::span(&shape, 1)),
                              std::as_bytes(std::span(&plain, 1)));
}

} // namespace

/// The kernels for one geometry.
class ProductPlan {
public:
    ProductPlan(Builder& builder, Type type, const Geometry& shape, Alignments alignments,
                Tuning tuning)
        : type_(type), shape_(shape), alignments_(alignments),
          is_tunable_(type.size >= 4 && !shape.is_empty() && shape.k != 0 && is_plain(shape)) {
        if (shape.is_empty()) {
            return;
        }
        kernels_.emplace(builder, type, shape, alignments);
        if (is_tunable_ && builder.device()) {
            tuned_ = TunedProduct::find(builder, type, {shape.m, shape.n, shape.k}, tuning);
            is_tuned_ = tuned_.has_value();
            if (tuned_ && !(alignments == fully_aligned &&
                            tuned_->is_quicker_than(builder.device(), *kernels_))) {
                tuned_.reset();
            }
        }
    }

    static std::shared_ptr<const ProductPlan> find(const Device& device, Type type,
                                                   const Geometry& shape, Alignments alignments,
                                                   Tuning tuning, Remembered remembered) {
        const auto make = [&](Builder& builder) -> std::shared_ptr<const void> {
            return std::make_shared<const ProductPlan>(builder, type, shape, alignments, tuning);
        };
        const std::string key =
            plan_key<ProductPlan>(type, shape, alignments[0], alignments[1], alignments[2]);
        return std::static_pointer_cast<const ProductPlan>(
            find_plan(device, key, std::cref(make), remembered));
    }

    bool is_tuned() const noexcept { return is_tuned_; }
    bool lacks_tuning() const noexcept { return is_tunable_ && !is_tuned_; }

    void run(const QueueOrGraph& queue, const Bytes& a, const Bytes& b, const Bytes& c,
             const ProductOptions& options) const {
        require_sizes(shape_, options, a.size() / type_.size, b.size() / type_.size,
                      c.size() / type_.size);
        const Alignments given{alignment_of(a), alignment_of(b), alignment_of(c)};
        if (std::ranges::min(given) < type_.size) {
            refuse("matmul", "a buffer doesn't start at a multiple of its elements' size");
        }
        // Slices may need kernels that move narrower words.
        const auto other = given == alignments_ ? nullptr
                                                : find(queue.device(), type_, shape_, given,
                                                       Tuning::remembered, Remembered::reuse);
        const auto turn = take_turn(queue);
        (other ? *other : *this)
            .launch(queue, apart_from(queue, a, c), apart_from(queue, b, c), c, options);
    }

private:
    void launch(const QueueOrGraph& queue, const Bytes& a, const Bytes& b, const Bytes& c,
                const ProductOptions& options) const {
        if (tuned_ && options.alpha == 1 && options.beta == 0) {
            tuned_->run(queue, a, b, c);
        } else if (kernels_) {
            kernels_->run(queue, a, b, c, options.alpha, options.beta);
        }
    }

    Type type_;
    Geometry shape_;
    Alignments alignments_;
    bool is_tunable_;
    bool is_tuned_ = false;
    /// Nothing for an empty product.
    std::optional<ProductKernels> kernels_;
    /// Nothing unless it is quicker.
    std::optional<TunedProduct> tuned_;
};

RawProduct::RawProduct(const Device& device, Type type, ProductShape shape,
                       const ProductOptions& options, Tuning tuning)
    // It is made afresh, since another process may have tuned this shape meanwhile.
    : plan_(with_device(device, ProductPlan::find(device, type, Geometry::of(shape, options),
                                                  fully_aligned, tuning, Remembered::replace))),
      options_(options) {}

void RawProduct::run(const QueueOrGraph& queue, const Bytes& a, const Bytes& b,
                     const Bytes& c) const {
    plan_->run(queue, a, b, c, options_);
}

bool RawProduct::is_tuned() const noexcept { return plan_->is_tuned(); }

void matmul(const QueueOrGraph& queue, const Elements& a, const Elements& b, const Elements& c,
            ProductShape shape, const ProductOptions& options, Tuning tuning) {
    const Geometry geometry = Geometry::of(shape, options);
    const auto find = [&](Remembered remembered) {
        return ProductPlan::find(queue.device(), c.element.type, geometry, fully_aligned, tuning,
                                 remembered);
    };
    std::shared_ptr<const ProductPlan> plan = find(Remembered::reuse);
    if (tuning == Tuning::if_needed && plan->lacks_tuning()) {
        plan = find(Remembered::replace);
    }
    plan->run(queue, a.bytes, b.bytes, c.bytes, options);
}

} // namespace kiln::algorithms::detail
