simulator = [
  shared_library('simulated_driver', 'sim/driver.c'),
  shared_library('simulated_nvrtc', 'sim/nvrtc.c'),
]
