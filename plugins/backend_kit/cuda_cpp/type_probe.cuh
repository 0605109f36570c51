// Makes the compiler spell out a kernel's parameters. The symbol of
// kiln_probe_anchor<kiln_probe_of<F>::kiln_type> demangles to one kiln_probe_parameter each.
//
// Nothing here may be a variable: in a module that has any, each kernel takes 0.25 us longer.

template <class T> struct kiln_probe_plain {
    using type = T;
    enum : bool { is_const = false };
};
template <class T> struct kiln_probe_plain<const T> : kiln_probe_plain<T> {
    enum : bool { is_const = true };
};
template <class T> struct kiln_probe_plain<volatile T> : kiln_probe_plain<T> {};
template <class T> struct kiln_probe_plain<const volatile T> : kiln_probe_plain<const T> {};

template <class T> struct kiln_probe_element : kiln_probe_plain<T> {};
template <class T, decltype(sizeof 0) N> struct kiln_probe_element<T[N]> : kiln_probe_element<T> {};

template <class T, bool = __is_enum(T)> struct kiln_probe_number {
    using type = T;
};
template <class T> struct kiln_probe_number<T, true> {
    using type = __underlying_type(T);
};

// Void and incomplete types have the size 0.
template <class T, class = void> struct kiln_probe_layout {
    enum : int { size = 0, alignment = 1 };
};
template <class T> struct kiln_probe_layout<T, decltype(void(sizeof(T)))> {
    enum : int { size = sizeof(T), alignment = alignof(T) };
};
template <> struct kiln_probe_layout<void> {
    enum : int { size = 0, alignment = 1 };
};

template <class Declared, class Element, int Size, int Alignment, bool Pointer, bool Const>
struct kiln_probe_parameter;

template <class Declared, class Element, bool Pointer, class T = typename Element::type>
using kiln_probe_row =
    kiln_probe_parameter<Declared, typename kiln_probe_number<T>::type, kiln_probe_layout<T>::size,
                         kiln_probe_layout<T>::alignment, Pointer, Element::is_const>;

template <class T> struct kiln_probe_describe {
    using type = kiln_probe_row<T, kiln_probe_plain<T>, false>;
};
template <class T> struct kiln_probe_describe<T*> {
    using type = kiln_probe_row<T*, kiln_probe_element<T>, true>;
};

template <class... Parameters> struct kiln_probe_list;

// A variable is described as a parameter that points to it.
template <class Pointer> struct kiln_probe_of {
    using kiln_type = kiln_probe_list<typename kiln_probe_describe<Pointer>::type>;
};
template <class... T> struct kiln_probe_of<void (*)(T...)> {
    using kiln_type = kiln_probe_list<typename kiln_probe_describe<T>::type...>;
};
template <class... T>
struct kiln_probe_of<void (*)(T...) noexcept> : kiln_probe_of<void (*)(T...)> {};

template <class List> __global__ void kiln_probe_anchor() {}
