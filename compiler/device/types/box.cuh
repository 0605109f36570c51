// Ways around what C++ doesn't allow for arrays and initialisers.
#pragma once

// Lets an array be assigned.
template <class T> struct Box {
    T value;
};

// C++ can't jump past an initialiser, so a block with labels sets its variables with this.
template <class T> __device__ void initialize(T& variable, const Box<T>& box) {
    memcpy((void*)&variable, (const void*)&box, sizeof variable);
}
