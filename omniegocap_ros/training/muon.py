"""The Muon optimiser, batched over matrices of one shape.

`torch.optim.Muon` always orthogonalises in bfloat16, which some CPUs run very slowly, and its state has a different
layout from that in released checkpoints.
"""

from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.93
ADAMW_UPDATE_RMS = 0.2  # updates are scaled to this size, so that both optimisers share a learning rate
_NEWTON_SCHULZ_ITERATIONS = 5
_NEWTON_SCHULZ_COEFFICIENTS = (3.4445, -4.775, 2.0315)


def _orthogonalize_matrices(matrices: Tensor) -> Tensor:
    """Run Newton-Schulz iterations on a batch of matrices (N, rows, columns)."""
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonalize_matrices(matrices.mT).mT
    linear, cubic, quintic = _NEWTON_SCHULZ_COEFFICIENTS
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(_NEWTON_SCHULZ_ITERATIONS):
        gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=linear)
    return matrices


class Muon(torch.optim.Optimizer):
    """Nesterov momentum with orthogonalised updates. `dtype` is the precision of the orthogonalisation."""

    def __init__(self, matrices: Iterable[Tensor], lr: float, weight_decay: float, dtype: torch.dtype) -> None:
        matrices_by_shape = defaultdict(list)
        for matrix in matrices:
            matrices_by_shape[matrix.shape].append(matrix)
        groups = [{"params": group} for group in matrices_by_shape.values()]
        super().__init__(groups, {"lr": lr, "weight_decay": weight_decay})
        self._dtype = dtype

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            matrices = group["params"]
            gradients = torch.stack([matrix.grad for matrix in matrices])
            # The first matrix of a group holds the state of all of them.
            momentum = self.state[matrices[0]].setdefault("momentum", torch.zeros_like(gradients))
            momentum.lerp_(gradients, 1 - MOMENTUM)
            updates = _orthogonalize_matrices(gradients.lerp_(momentum, MOMENTUM).to(self._dtype))
            step_size = group["lr"] * ADAMW_UPDATE_RMS * max(updates.shape[1:]) ** 0.5
            torch._foreach_mul_(matrices, 1 - group["lr"] * group["weight_decay"])
            torch._foreach_add_(matrices, updates.float().contiguous().unbind(), alpha=-step_size)
