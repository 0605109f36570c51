#include "compiler/parse/overloads.hpp"

#include "compiler/parse/typing.hpp"

#include <algorithm>
#include <numeric>

namespace clc {
namespace {

/// The conversion that an argument needs, from the best to the worst.
enum class Rank : std::uint8_t {
    exact,
    promotion,
    conversion,
    splat,     ///< A scalar fills a vector. The type of its lanes doesn't matter to the rank.
    from_void, ///< C converts a `void*` to any pointer.
    drops_volatile,
    impossible,
};

/// How well one argument fits one parameter.
struct Fit {
    Rank rank = Rank::impossible;
    /// For a pointer, what the parameter adds to its target: bit 0 for const, bit 1 for volatile.
    unsigned added_qualifiers = 0;
    /// Summed over the arguments, it settles an ambiguous call. Programs rely on the outcome, so
    /// the costs must not change.
    unsigned cost = 0;

    bool is_better_than(const Fit& other) const {
        const bool adds_fewer = added_qualifiers != other.added_qualifiers &&
                                (added_qualifiers & ~other.added_qualifiers) == 0;
        return rank < other.rank || (rank == other.rank && adds_fewer);
    }
};

Fit plain_fit(Rank rank) { return {.rank = rank, .cost = static_cast<unsigned>(rank)}; }

Fit number_fit(const Type& from, const Type& to) {
    constexpr unsigned splat_cost = 4;
    if (from.is_vector()) {
        return {};
    }
    const bool is_promotion = (from.scalar < Scalar::int32 && to.scalar == Scalar::int32) ||
                              (from.scalar == Scalar::float32 && to.scalar == Scalar::float64);
    const Rank other_scalar = is_promotion ? Rank::promotion : Rank::conversion;
    const Fit lane = plain_fit(from.scalar == to.scalar ? Rank::exact : other_scalar);
    return to.is_vector() ? Fit{.rank = Rank::splat, .cost = lane.cost + splat_cost} : lane;
}

unsigned qualifier_bits(const QualifiedType& type) {
    return (is_read_only(type) ? 1U : 0U) | (innermost(type).is_volatile ? 2U : 0U);
}

/// `from` and `to` are what the two pointers point to.
Fit pointer_fit(const QualifiedType& from, const QualifiedType& to, const Overload& overload) {
    const bool is_own = overload.function != nullptr;
    if ((is_read_only(from) && !is_read_only(to)) ||
        (is_own && !is_within(innermost(from).space, innermost(to).space))) {
        return {};
    }
    const bool becomes_generic = is_own && innermost(from).space != innermost(to).space;
    Fit fit = plain_fit(becomes_generic ? Rank::promotion : Rank::exact);
    if (!is_compatible(*from.type, *to.type)) {
        if (!from->is(Type::Kind::nothing) && !to->is(Type::Kind::nothing)) {
            return {};
        }
        fit = plain_fit(Rank::conversion);
        fit.rank = from->is(Type::Kind::nothing) ? Rank::from_void : fit.rank;
    }
    // The built-ins' parameters leave `volatile` out, since all their overloads agree on it.
    if (is_own && innermost(from).is_volatile && !innermost(to).is_volatile) {
        fit.rank = Rank::drops_volatile;
    }
    fit.added_qualifiers = qualifier_bits(to) & ~qualifier_bits(from);
    return fit;
}

Fit fit_of(const Expression& argument, const Type& to, const Overload& overload) {
    const Type& from = *argument.type.type;
    if (is_same(from, to)) {
        return plain_fit(Rank::exact);
    }
    if (!overload.converts) {
        return {};
    }
    if (from.is(Type::Kind::number) && to.is(Type::Kind::number)) {
        return number_fit(from, to);
    }
    if (from.is(Type::Kind::pointer) && to.is(Type::Kind::pointer)) {
        return pointer_fit(from.element, to.element, overload);
    }
    const bool takes_null = to.is(Type::Kind::event) || to.is(Type::Kind::pointer);
    const bool converts = takes_null
                              ? is_null_pointer(argument)
                              : to.is(Type::Kind::sampler) && from.is_scalar() && from.is_integer();
    return converts ? plain_fit(Rank::conversion) : Fit{};
}

struct Candidate {
    const Overload* overload;
    std::vector<Fit> fits;

    unsigned cost() const {
        return std::accumulate(fits.begin(), fits.end(), 0U,
                               [](unsigned sum, const Fit& fit) { return sum + fit.cost; });
    }

    bool beats(const Candidate& rival) const {
        bool is_ever_better = overload->function != nullptr && rival.overload->function == nullptr;
        for (std::size_t index = 0; index < fits.size(); ++index) {
            if (rival.fits[index].is_better_than(fits[index])) {
                return false;
            }
            is_ever_better = is_ever_better || fits[index].is_better_than(rival.fits[index]);
        }
        return is_ever_better;
    }
};

void add_viable(std::span<const Overload> overloads, const Operands& arguments,
                std::vector<Candidate>& candidates) {
    std::vector<Fit> fits;
    for (const Overload& overload : overloads) {
        bool is_viable = overload.parameters.size() == arguments.size();
        fits.clear();
        for (std::size_t index = 0; is_viable && index < arguments.size(); ++index) {
            fits.push_back(fit_of(*arguments[index], *overload.parameters[index].type, overload));
            is_viable = fits.back().rank != Rank::impossible;
        }
        if (is_viable) {
            candidates.push_back({&overload, fits});
        }
    }
}

bool involves_half(const Type& type) {
    return type.is(Type::Kind::pointer) ? type.element->is_half() : type.is_half();
}

/// Drops the built-ins' overloads for halves, unless the call has a half or only those fit. So
/// `sqrt(2)` means what it does on a device with no halves.
void avoid_halves(const Operands& arguments, std::vector<Candidate>& candidates) {
    const auto is_for_halves = [](const Candidate& candidate) {
        return std::ranges::any_of(candidate.overload->parameters, [](const QualifiedType& type) {
            return involves_half(*type.type);
        });
    };
    const auto is_half = [](Node argument) { return involves_half(*argument->type.type); };
    if (std::ranges::none_of(arguments, is_half) &&
        !std::ranges::all_of(candidates, is_for_halves)) {
        std::erase_if(candidates, is_for_halves);
    }
}

} // namespace

Choice choose_overload(std::span<const Overload> built_ins, std::span<const Overload> own,
                       const Operands& arguments) {
    std::vector<Candidate> candidates;
    add_viable(built_ins, arguments, candidates);
    avoid_halves(arguments, candidates);
    add_viable(own, arguments, candidates);
    if (candidates.empty()) {
        return {};
    }
    Choice choice;
    const Candidate* best = candidates.data();
    const Candidate* cheapest = candidates.data();
    for (const Candidate& candidate : candidates) {
        choice.viable.push_back(candidate.overload);
        best = candidate.beats(*best) ? &candidate : best;
        // In a tie the last wins: the program's own, else the widest type.
        cheapest = candidate.cost() <= cheapest->cost() ? &candidate : cheapest;
    }
    choice.is_ambiguous = std::ranges::any_of(
        candidates, [&](const Candidate& rival) { return &rival != best && !best->beats(rival); });
    choice.overload = (choice.is_ambiguous ? cheapest : best)->overload;
    return choice;
}

} // namespace clc
