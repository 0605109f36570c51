// Vectors and their operators.

//: Vec
// `I` counts the lanes, so that `f(v.s[I])...` does something to each.
template <class T, int... I>
struct alignas(sizeof(T) * (sizeof...(I) == 3 ? 4 : sizeof...(I))) Vec {
    using Lane = T;
    enum : int { width = sizeof...(I) };
    T s[width == 3 ? 4 : width];

    __device__ static constexpr Vec splat(T value) { return {((void)I, value)...}; }
    template <class F> __device__ static constexpr Vec make(F lane_at) {
        return {T(lane_at(I))...};
    }
};

#define KILN_ARITHMETIC(op, expression)                                                            \
    template <class T, int... I>                                                                   \
    __device__ constexpr Vec<T, I...> operator op(Vec<T, I...> a, Vec<T, I...> b) {                \
        return {T(expression)...};                                                                 \
    }                                                                                              \
    template <class Place, class T, int... I>                                                      \
    __device__ Vec<T, I...> operator op##=(Place && place, Vec<T, I...> b) {                       \
        const Vec<T, I...> a = place;                                                              \
        return place = a op b;                                                                     \
    }
#define KILN_TEST(op)                                                                              \
    template <class T, int... I>                                                                   \
    __device__ constexpr Vec<Mask<T>, I...> operator op(Vec<T, I...> a, Vec<T, I...> b) {          \
        return {Mask<T>((a.s[I] op b.s[I]) ? -1 : 0)...};                                          \
    }
#define KILN_PREFIX(op)                                                                            \
    template <class T, int... I> __device__ constexpr Vec<T, I...> operator op(Vec<T, I...> a) {   \
        return {T(op a.s[I])...};                                                                  \
    }
// clang-format off
KILN_ARITHMETIC(+, a.s[I] + b.s[I])
KILN_ARITHMETIC(-, a.s[I] - b.s[I])
KILN_ARITHMETIC(*, a.s[I] * b.s[I])
KILN_ARITHMETIC(/, a.s[I] / b.s[I])
KILN_ARITHMETIC(%, a.s[I] % b.s[I])
KILN_ARITHMETIC(&, a.s[I] & b.s[I])
KILN_ARITHMETIC(|, a.s[I] | b.s[I])
KILN_ARITHMETIC(^, a.s[I] ^ b.s[I])
KILN_ARITHMETIC(<<, Bits<T>(a.s[I]) << (b.s[I] & (sizeof(T) * 8 - 1)))
KILN_ARITHMETIC(>>, a.s[I] >> (b.s[I] & (sizeof(T) * 8 - 1)))
KILN_TEST(==) KILN_TEST(!=) KILN_TEST(<) KILN_TEST(>) KILN_TEST(<=) KILN_TEST(>=)
KILN_TEST(&&) KILN_TEST(||)
KILN_PREFIX(+) KILN_PREFIX(-) KILN_PREFIX(~)
    // clang-format on
    template <class T, int... I>
    __device__ constexpr auto operator!(Vec<T, I...> a) {
    return a == Vec<T, I...>{};
}

//: join
template <class T> __device__ constexpr void append(T* values, int& count, T part) {
    values[count++] = part;
}
template <class T, int... I>
__device__ constexpr void append(T* values, int& count, Vec<T, I...> part) {
    ((values[count + I] = part.s[I]), ...);
    count += sizeof...(I);
}
template <class V, class... Parts> __device__ constexpr V join(Parts... parts) {
    V result{};
    int count = 0;
    (append(result.s, count, parts), ...);
    return result;
}

//: pick
template <class Result, int... J, class V> __device__ constexpr Result pick(const V& vector) {
    return {vector.s[J]...};
}

//: lanes
// Some lanes of a vector, to assign to.
template <class Value, class V, int... J> struct Lanes {
    V& vector;

    __device__ operator Value() const { return {vector.s[J]...}; }
    template <class T, int... I> __device__ Value operator=(Vec<T, I...> value) const {
        ((vector.s[J] = value.s[I]), ...);
        return value;
    }
};
template <class Value, int... J, class V> __device__ Lanes<Value, V, J...> lanes(V&& vector) {
    return {vector};
}

//: KILN_EACH
// Extends a built-in from scalars to vectors.
template <class T, int... I> __device__ T lane_of(const Vec<T, I...>& vector, int at) {
    return vector.s[at];
}

// A second result is put together first, and stored as a whole.
template <class V> struct Pending {
    V* place;
    V value;
    __device__ ~Pending() { *place = value; }
};
template <class V> __device__ V hold(V value) { return value; }
template <class V> __device__ Pending<V> hold(V* place) { return {place}; }
template <class V> __device__ auto lane_of(Pending<V>& result, int at) {
    return &result.value.s[at];
}

#define KILN_EACH(name)                                                                            \
    namespace each {                                                                               \
    template <class T, int... I, class... Rest>                                                    \
    __device__ __forceinline__ auto name##_of_held(Vec<T, I...> x, Rest&&... rest) {               \
        const auto at = [&](int i) { return cl::name(x.s[i], lane_of(rest, i)...); };              \
        return Vec<decltype(at(0)), I...>{at(I)...};                                               \
    }                                                                                              \
    template <class V, class... Rest> __device__ __forceinline__ auto name(V x, Rest... rest) {    \
        return name##_of_held(x, hold(rest)...);                                                   \
    }                                                                                              \
    }

//: shuffle
template <class T, int... I, class M, int... J>
__device__ Vec<T, J...> shuffle(Vec<T, I...> x, Vec<M, J...> mask) {
    return {x.s[mask.s[J] % sizeof...(I)]...};
}

//: shuffle2
template <class T, int... I, class M, int... J>
__device__ Vec<T, J...> shuffle2(Vec<T, I...> x, Vec<T, I...> y, Vec<M, J...> mask) {
    const T both[] = {x.s[I]..., y.s[I]...};
    return {both[mask.s[J] % (2 * sizeof...(I))]...};
}
