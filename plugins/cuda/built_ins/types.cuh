// OpenCL C's types. A line that starts with `//:` opens a section and lists the names that it
// defines. A program gets the sections whose names it uses, and those whose names they use.

//: uchar ushort uint ulong
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;

//: half
struct half {
    ushort bits;
};

//: is_real is_signed highest lowest
template <class T> constexpr bool is_real = T(0.5) != T(0);
template <class T> constexpr bool is_signed = T(-1) < T(0);
template <class T> constexpr T highest = T(~0UL >> (64 - sizeof(T) * 8 + is_signed<T>));
template <class T> constexpr T lowest = T(~highest<T>);

//: Integers Bits Mask
template <int size> struct Integers;
template <> struct Integers<1> {
    using Signed = signed char;
    using Unsigned = uchar;
};
template <> struct Integers<2> {
    using Signed = short;
    using Unsigned = ushort;
};
template <> struct Integers<4> {
    using Signed = int;
    using Unsigned = uint;
};
template <> struct Integers<8> {
    using Signed = long;
    using Unsigned = ulong;
};
template <class T> using Bits = typename Integers<sizeof(T)>::Unsigned;
template <class T> using Mask = typename Integers<sizeof(T)>::Signed;

//: as
template <class To, class From> __device__ To as(From from) {
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

//: Box
// Lets an array be assigned.
template <class T> struct Box {
    T value;
};

//: initialize
// C++ can't jump past an initialiser, so a block with labels sets its variables with this.
template <class T> __device__ void initialize(T& variable, const Box<T>& box) {
    memcpy((void*)&variable, (const void*)&box, sizeof variable);
}
