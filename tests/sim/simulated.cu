// The simulated algorithm needs no adapter code: the simulated fixture and subject know it.
