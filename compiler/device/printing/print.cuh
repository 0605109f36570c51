// printf with a format that is only known when the kernel runs. It rewrites the format for the
// target's printf, which has no vectors, and passes that each lane as a value of its own.
#pragma once

#include "vectors/vector.cuh"

// A value as the target's printf takes it.
template <class T> __device__ auto printable(T value) {
    if constexpr (requires { (const void*)value == value; }) {
        return (const void*)value;
    } else if constexpr (is_real<T>) {
        return double(value);
    } else {
        return (long long)value;
    }
}

class Format {
public:
    __device__ explicit Format(const signed char* text) : rest_(text) {}

    // Copies up to the next conversion, and that once for each lane. Returns whether it suits them.
    template <class T> __device__ bool convert(T* lanes, int count) {
        copy_text();
        const signed char* const start = rest_;
        skip("%-+ #.0123456789");
        const signed char* const layout_end = rest_;
        int width = *rest_ == 'v' ? 0 : 1;
        for (rest_ += *rest_ == 'v'; width == 0 || is_among("0123456789"); ++rest_) {
            if (!is_among("0123456789")) {
                return false;
            }
            width = width * 10 + *rest_ - '0';
        }
        const signed char* const length = rest_;
        skip("hl");
        const int bits = *length == 'l'                        ? 64
                         : rest_ - length == 1                 ? 16
                         : rest_ != length && length[1] == 'h' ? 8
                                                               : 32;
        if (*start != '%' || width != count || !is_among(letters_for(lanes[0]))) {
            return false;
        }
        for (int lane = 0; lane < count; ++lane) {
            lane == 0 ? void() : put(',');
            for (const signed char* at = start; at != layout_end; ++at) {
                put(*at);
            }
            cut(lanes[lane], bits);
            put(*rest_ == 'F' ? 'f' : *rest_);
        }
        ++rest_;
        return true;
    }

    // The new format; null if a conversion is left over, or there is no room.
    __device__ const char* finish() {
        copy_text();
        put('\0');
        return *rest_ == '\0' && size_ < sizeof text_ ? text_ : nullptr;
    }

private:
    __device__ static const char* letters_for(const void*) { return "sp"; }
    __device__ static const char* letters_for(double) { return "aAeEfFgG"; }
    __device__ static const char* letters_for(long long) { return "cdiouxX"; }

    // Every integer is passed in 64 bits, so it is cut to the size that the format names here.
    template <class T> __device__ void cut(T&, int) {}
    __device__ void cut(long long& value, int bits) {
        const ulong high = ulong(value) << (64 - bits);
        value = is_among("di") ? (long long)high >> (64 - bits) : high >> (64 - bits);
        if (*rest_ != 'c') {
            put('l'), put('l');
        }
    }

    __device__ bool is_among(const char* letters) const {
        while (*letters != '\0' && *letters != *rest_) {
            ++letters;
        }
        return *letters != '\0';
    }
    __device__ void skip(const char* letters) {
        while (is_among(letters)) {
            ++rest_;
        }
    }
    __device__ void put(char letter) {
        if (size_ < sizeof text_) {
            text_[size_++] = letter;
        }
    }
    __device__ void copy_text() {
        while (*rest_ != '\0' && (*rest_ != '%' || rest_[1] == '%')) {
            if (*rest_ == '%') {
                put(*rest_++);
            }
            put(*rest_++);
        }
    }

    const signed char* rest_;
    char text_[1024];
    uint size_ = 0;
};

// The values that were converted go round to the end, until `left` is 0.
template <int left, class... Done>
    requires(left == 0)
__device__ int print_values(Format& format, Done... done) {
    const char* const text = format.finish();
    return text != nullptr ? (::printf(text, done...), 0) : -1;
}
template <int left, class T, int... I, class... Rest>
    requires(left > 0)
__device__ int print_values(Format& format, Vec<T, I...> value, Rest... rest) {
    decltype(printable(value.s[0])) lanes[] = {printable(value.s[I])...};
    return format.convert(lanes, value.width) ? print_values<left - 1>(format, rest..., lanes[I]...)
                                              : -1;
}

template <class T> __device__ Vec<T, 0> as_lanes(T scalar) { return {scalar}; }
template <class T, int... I> __device__ Vec<T, I...> as_lanes(Vec<T, I...> vector) {
    return vector;
}

// Returns -1, and prints nothing, if the values don't fit the format.
template <class... All> __device__ int print(const void* text, All... values) {
    Format format((const signed char*)text);
    return print_values<sizeof...(All)>(format, as_lanes(values)...);
}
