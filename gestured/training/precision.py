"""Where bfloat16 saves time."""

import torch
from torch import Tensor, nn


def has_bfloat16(device: torch.device) -> bool:
    """In hardware; emulated, it is slower than full precision."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class FullPrecisionOnCpu(nn.Conv2d):
    """For strided depthwise convolutions, whose gradient takes a CPU ten times as long in bfloat16."""

    def forward(self, maps: Tensor) -> Tensor:
        if not torch.is_autocast_enabled("cpu"):
            return super().forward(maps)
        with torch.autocast("cpu", enabled=False):
            return super().forward(maps.float()).to(maps.dtype)
