#include "build/worker/serve.hpp"

int main() { return kiln::detail::worker::serve(); }
