"""Calls of PyTorch's or CuPy's that reach CUB, for test_profile.py.

usage: profiled_framework.py torch|cupy
"""

import sys

ITEMS = 10_000_000
CALLS = 3


def use_torch():
    import torch

    reals = torch.rand(ITEMS, device="cuda")
    numbers = torch.randint(0, 1000, (ITEMS // 2,), device="cuda")
    for _ in range(CALLS):
        torch.sort(reals)
        torch.cumsum(numbers, 0)
        torch.unique(numbers)
        torch.nonzero(numbers)
    torch.cuda.synchronize()


def use_cupy():
    import cupy

    reals = cupy.random.rand(ITEMS, dtype=cupy.float32)
    for _ in range(CALLS):
        cupy.sort(reals)
        cupy.cumsum(reals)
        cupy.sum(reals)
    cupy.cuda.Device().synchronize()


if __name__ == "__main__":
    {"torch": use_torch, "cupy": use_cupy}[sys.argv[1]]()
