"""A program that makes scans on cupti_and_driver.c. Its arguments are steps, such as `scan:1000:3 sleep crash`."""

import ctypes
import os
import subprocess
import sys
import threading
import time

SCOPE = b"_ZN3cub16_V_300500_SM_9006detail4scan"
PREPARE = SCOPE + b"20DeviceScanInitKernelIiEEvv"
SCAN = SCOPE + b"16DeviceScanKernelIiPKiPiiN4cuda3std3__44plusIvEEijiLb0ELb0EiEEvv"
OWN = b"_Z6renderPf"
SECRET = 987654321987
cuda = ctypes.CDLL("libcuda.so.1")


def launch(name, values, nanoseconds, result=0):
    array = (ctypes.c_uint64 * len(values))(*values)
    cuda.simulated_launch(name, ctypes.c_size_t(len(values)), array, ctypes.c_uint64(nanoseconds), result)


def scan(items, calls=1):
    for _ in range(calls):
        launch(PREPARE, [SECRET, SECRET], 2000)
        launch(SCAN, [*[SECRET] * 6, items, SECRET], 98000)


def threads(items, calls):
    others = [threading.Thread(target=scan, args=(items + i, calls)) for i in range(3)]
    for other in others:
        other.start()
    for other in others:
        other.join()


def fork():
    if not os.fork():
        sys.exit()
    os.wait()


def child(items, calls):
    subprocess.run(
        [sys.executable, __file__, f"scan:{items}:{calls}"], check=True, env={**os.environ, "SIM_DEVICE": "1"}
    )


STEPS = {
    "scan": scan,
    "threads": threads,
    "fork": fork,
    "child": child,
    "render": lambda microseconds: launch(OWN, [SECRET], 1000 * microseconds),
    "refused": lambda: launch(SCAN, [0] * 8, 0, result=1),
    "sleep": lambda: time.sleep(0.5),
    "wait": lambda: print("waiting", flush=True) or time.sleep(60),
    "crash": lambda: os.kill(os.getpid(), 9),
    "exit": sys.exit,
}

if __name__ == "__main__":
    cuda.simulated_start()
    for step in sys.argv[1:]:
        name, *numbers = step.split(":")
        STEPS[name](*map(int, numbers))
