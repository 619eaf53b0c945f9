"""The 8-puzzle as a Gymnasium environment. The reward is the exact change in distance."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
import tilebase
from numpy.typing import NDArray

Tiles = NDArray[np.int64]


class EightPuzzle(gymnasium.Env[Tiles, np.int64]):
    """Actions 0 to 3 move the blank up, down, left and right. It starts `depth` moves deep."""

    def __init__(self, depth: int = 10) -> None:
        self.depth = depth
        self.action_space = gymnasium.spaces.Discrete(4)
        self.observation_space = gymnasium.spaces.MultiDiscrete([9] * 9)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Tiles, dict[str, Any]]:
        super().reset(seed=seed, options=options)
        [self.board] = tilebase.generate(self.depth, seed=int(self.np_random.integers(2**63)))
        return np.array(self.board), {"distance": self.depth}

    def step(self, action: np.int64) -> tuple[Tiles, float, bool, bool, dict[str, Any]]:
        before = tilebase.distance(self.board)
        try:
            self.board = tilebase.apply(self.board, "UDLR"[action])
        except ValueError:  # The blank is at a wall, and stays there.
            return np.array(self.board), 0, before == 0, False, {"distance": before}
        after = tilebase.distance(self.board)
        return np.array(self.board), before - after, after == 0, False, {"distance": after}
