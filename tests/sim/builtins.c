/* The library that the simulated NVRTC opens. It only has to be there. */
const int simulated_builtins = 1;
