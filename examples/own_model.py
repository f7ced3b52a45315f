"""Makes self-play data, fits a small PyTorch model to it, and searches with that model against `greedy`.

It takes about a minute, on Heptalion, which has the fewest actions. The exit status says whether the model
beat `greedy`, and did so more often for its training.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from torch import nn

import hexcore
import search

GAME, DEALS, WIDTH = "heptalion", 30, 64


def make_data(folder: str) -> list[dict[str, np.ndarray]]:
    command = ["selfplay", GAME, "--games=2000", "--nodes=100", "--seed=1", "--out", folder]
    subprocess.run([sys.executable, "-m", "cli", *command], check=True)  # that is, `hexsolve selfplay`
    return [dict(np.load(file)) for file in sorted(Path(folder).glob("*.npz"))]


class Model(nn.Module):
    def __init__(self, sample: torch.Tensor, actions: int) -> None:
        super().__init__()
        self.middle, self.scale = sample.mean(dim=0), sample.std(dim=0) + 1
        self.seen, self.legal = nn.Linear(sample[0].numel(), WIDTH), nn.Linear(actions, WIDTH)
        self.policy, self.value = nn.Linear(WIDTH, actions), nn.Linear(WIDTH, 1)

    def forward(self, observations: torch.Tensor, masks: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        scaled = ((observations - self.middle) / self.scale).flatten(1)
        hidden = self.seen(scaled).relu() + self.legal(masks.float()).relu()
        return self.policy(hidden).masked_fill(~masks, -1e9), self.value(hidden).tanh()[:, 0]

    @torch.no_grad()
    def judge(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What the search calls, with a batch of leaves."""
        logits, values = self(torch.from_numpy(observations), torch.from_numpy(masks))
        return logits.softmax(dim=1).numpy(), values.numpy()


def fit(model: Model, shards: list[dict[str, np.ndarray]]) -> None:
    optimizer = torch.optim.AdamW(model.parameters(), lr=0.003)
    for shard in shards * 2:
        visits = torch.full((len(shard["game"]), int(shard["action_count"])), -1, dtype=torch.int16)
        visits[shard["legal_positions"], shard["legal_actions"]] = torch.tensor(shard["visits"]).short()
        observations = torch.from_numpy(shard["observations"])
        targets = torch.from_numpy(shard["values"])
        for rows in torch.randperm(len(targets)).split(128):
            logits, values = model(observations[rows], visits[rows] >= 0)
            policies = nn.functional.normalize(visits[rows].clamp(min=0).float(), p=1)
            loss = nn.functional.mse_loss(values, targets[rows]) + nn.functional.cross_entropy(
                logits, policies
            )
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()


def share_against_greedy(model: Model, seed: int, seat: int) -> float:
    state, rng = hexcore.new_game(GAME, seed=seed), random.Random(seed)
    searcher = search.Searcher("mcts", evaluator=model.judge, seed=seed)
    while (result := state.result()) is None:
        if state.to_move == seat:
            state.play(searcher.analyze(state, nodes=100, top=1).moves[0].move)
        else:
            state.play(max(state.legal_moves(), key=lambda move: (state.points(move), rng.random())))
    return (seat in result.winners) / len(result.winners)


def score_of(model: Model) -> float:
    return fmean(share_against_greedy(model, seed, seat) for seed in range(DEALS) for seat in (0, 1))


def main() -> int:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as folder:
        shards = make_data(folder)
    model = Model(torch.from_numpy(shards[0]["observations"]), int(shards[0]["action_count"]))
    before = score_of(model)
    fit(model, shards)
    after = score_of(model)
    print(f"Against greedy, in {2 * DEALS} games: {before:.0%} before training, and {after:.0%} after.")
    return 0 if after > max(0.5, before) else 1


if __name__ == "__main__":
    sys.exit(main())
