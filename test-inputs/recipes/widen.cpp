long widen(int value) { return value; }
