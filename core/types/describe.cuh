// Makes a compiler of CUDA C++ describe a program's types and constants, as JSON; see
// core/types/cuda_probe.hpp. It comes after the program, and includes no header.

#define KILN_STEP __host__ __device__ constexpr

namespace kiln_describe {

using Size = unsigned long long;

// It counts what doesn't fit.
struct Text {
    char* data;
    Size capacity;
    Size size;

    KILN_STEP void put(char c) {
        if (size < capacity) {
            data[size] = c;
        }
        ++size;
    }
    __attribute__((noinline)) KILN_STEP void add(const char* text) {
        while (*text != 0) {
            put(*text++);
        }
    }
    __attribute__((noinline)) KILN_STEP void add(const char* text, Size number) {
        add(text);
        Size place = 1;
        while (number / place >= 10) {
            place *= 10;
        }
        for (; place != 0; place /= 10) {
            put(char('0' + number / place % 10));
        }
    }
    __attribute__((noinline)) KILN_STEP void add_quoted(const char* text) {
        put('"');
        for (; *text != 0; ++text) {
            put(*text == '"' || *text == '\\' ? '?' : *text);
        }
        put('"');
    }
};

template <class T> KILN_STEP const char* name_of() { return __PRETTY_FUNCTION__; }

template <class T> struct Plain {
    using Type = T;
};
template <class T> struct Plain<const T> : Plain<T> {};
template <class T> struct Plain<volatile T> : Plain<T> {};
template <class T> struct Plain<const volatile T> : Plain<T> {};

template <class T> KILN_STEP void type(Text& out);

// KILN_MEMBER makes a class that describes the field of one name, in any struct that has it.
// MemberList<T>::Type lists them all.
template <class... Members> struct List {};
template <class T> struct MemberList;

template <class Pointer> constexpr bool points_to_field = false;
template <class Member, class Owner> constexpr bool points_to_field<Member Owner::*> = true;

// Of several overloads that fit, the one with the highest rank is called.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

// A member that can be assigned but has no address is a bit-field or a reference. It is written as
// null.
#define KILN_MEMBER(index, name)                                                                   \
    struct KilnMember##index {                                                                     \
        template <class KilnT, class = decltype(KilnT::name),                                      \
                  class KilnPointer = decltype(&KilnT::name)>                                      \
        static KILN_STEP void kiln_write(kiln_describe::Text& out, kiln_describe::Rank<2>) {       \
            if constexpr (kiln_describe::points_to_field<KilnPointer>) {                           \
                out.add("[\"" #name "\",", KILN_OFFSET(KilnT, name));                              \
                out.add(",");                                                                      \
                kiln_describe::type<decltype(KilnT::name)>(out);                                   \
                out.add("],");                                                                     \
            }                                                                                      \
        }                                                                                          \
        template <class KilnT, class = decltype(((KilnT*)0)->name = ((KilnT*)0)->name)>            \
        static KILN_STEP void kiln_write(kiln_describe::Text& out, kiln_describe::Rank<1>) {       \
            out.add("null,");                                                                      \
        }                                                                                          \
        template <class KilnT>                                                                     \
        static KILN_STEP void kiln_write(kiln_describe::Text&, kiln_describe::Rank<0>) {}          \
    };

#ifdef __CUDACC_RTC__
#define KILN_OFFSET(T, name) (kiln_describe::Size) __INTADDR__(&((T*)0)->name)
#else
#define KILN_OFFSET(T, name) __builtin_offsetof(T, name)
#endif

template <class T, class... Members> KILN_STEP void fields(Text& out, List<Members...>) {
    const int in_order[] = {(Members::template kiln_write<T>(out, Rank<2>()), 0)...};
    // Each entry ends with a comma, so a zero ends the list.
    out.add("", in_order[0]);
}

// For std::array and its like.
template <class T> struct Elements {
    using Type = void;
};
template <template <class, decltype(sizeof 0)> class Array, class T, decltype(sizeof 0) N>
struct Elements<Array<T, N>> {
    using Type = T;
};

template <class T, class = void> struct IsScoped {
    enum { value = 1 };
};
template <class T> struct IsScoped<T, decltype(void(T() ? 1 : 0))> {
    enum { value = 0 };
};

// Whether an enum has a type after its name, or is scoped.
template <class T, class = void> struct IsFixed {
    enum { value = 0 };
};
template <class T> struct IsFixed<T, decltype(void(T{0}))> {
    enum { value = 1 };
};

template <class T, class = void> struct Describe {
    static KILN_STEP void write(Text& out) { out.add("null"); }
};
template <> struct Describe<void> : Describe<void, int> {};

template <class T> struct Describe<T, decltype(void(sizeof(T)))> {
    static KILN_STEP void write(Text& out) {
        out.add("{\"size\":", sizeof(T));
        out.add(",\"alignment\":", alignof(T));
        out.add(",\"name\":");
        out.add_quoted(name_of<T>());
        if constexpr (__is_enum(T)) {
            out.add(",\"scoped\":", IsScoped<T>::value);
            out.add(",\"fixed\":", IsFixed<T>::value);
            out.add(",\"underlying\":");
            type<__underlying_type(T)>(out);
        } else if constexpr (__is_class(T) || __is_union(T)) {
            out.add(",\"union\":", __is_union(T));
            out.add(",\"copyable\":", __is_trivially_copyable(T));
            // If so, and one field is public, all are.
            out.add(",\"open\":", __is_standard_layout(T) || __is_aggregate(T));
            out.add(",\"elements\":");
            type<typename Elements<T>::Type>(out);
            out.add(",\"fields\":[");
            fields<T>(out, typename MemberList<T>::Type());
            out.add("]");
        }
        out.add("}");
    }
};

template <class T> struct Shape : Describe<T> {};
template <class T> struct Shape<T*> {
    static KILN_STEP void write(Text& out) { out.add("{\"pointer\":1}"); }
};
template <class T, decltype(sizeof 0) N> struct Shape<T[N]> {
    static KILN_STEP void write(Text& out) {
        out.add("{\"count\":", N);
        out.add(",\"element\":");
        type<T>(out);
        out.add("}");
    }
};

template <class T> KILN_STEP void type(Text& out) { Shape<typename Plain<T>::Type>::write(out); }

// A parameter is described by its type, or by what it points to.
template <class T> struct Parameter : Plain<T> {};
template <class T> struct Parameter<T*> : Plain<T> {};
template <class T, decltype(sizeof 0) N> struct Parameter<T (*)[N]> : Parameter<T*> {};

template <class Kernel> struct Parameters;
template <class... T> struct Parameters<void (*)(T...)> {
    static KILN_STEP void write(Text& out) {
        out.add("[");
        ((type<typename Parameter<T>::Type>(out), out.add(",")), ...);
        out.add("0]");
    }
};
template <class... T> struct Parameters<void (*)(T...) noexcept> : Parameters<void (*)(T...)> {};

template <class T> KILN_STEP void constant(Text& out, T value) {
    if constexpr (__is_class(T) || __is_union(T)) {
        out.add("null");
    } else {
        out.add("{\"bits\":", (Size)value);
        out.add(",\"type\":");
        type<T>(out);
        out.add("}");
    }
}
template <class T> KILN_STEP void constant(Text& out, T*) { out.add("null"); }

template <class T> KILN_STEP void floating(Text& out, T value) {
#if defined(KILN_HOST) || __CUDACC_VER_MAJOR__ >= 13
    out.add("{\"bits\":", __builtin_bit_cast(Size, static_cast<double>(value)));
    out.add(",\"type\":");
    type<T>(out);
    out.add("}");
#else
    out.add("null");
#endif
}
KILN_STEP void constant(Text& out, float value) { floating(out, value); }
KILN_STEP void constant(Text& out, double value) { floating(out, value); }

template <Size N> struct Bytes {
    char bytes[N];
};

// What `Question::ask` writes, as a constant.
template <class Question> KILN_STEP Size size_of_answer() {
    Text out{nullptr, 0, 0};
    Question::ask(out);
    return out.size;
}
template <class Question, Size N = size_of_answer<Question>()> KILN_STEP Bytes<N> answer() {
    Bytes<N> text{};
    Text out{text.bytes, N, 0};
    Question::ask(out);
    return text;
}

} // namespace kiln_describe
