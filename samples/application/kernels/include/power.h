int squared(int x) { return x * x; }
