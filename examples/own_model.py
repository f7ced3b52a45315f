"""Makes self-play data, fits a small PyTorch model to it, and searches with that model against `greedy`.

It takes about a minute, on Hexomino with open hands. The exit status says whether the model won.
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

GAME, OPTIONS = "hexomino", {"open_hands": True}


def make_data(folder: str) -> list[dict[str, np.ndarray]]:
    options = [f"--option={name}={value}" for name, value in OPTIONS.items()]
    command = ["selfplay", GAME, *options, "--games=200", "--nodes=100", "--seed=1", "--out", folder]
    subprocess.run([sys.executable, "-m", "cli", *command], check=True)  # that is, `hexsolve selfplay`
    return [dict(np.load(file)) for file in sorted(Path(folder).glob("*.npz"))]


class Model(nn.Module):
    """Each tile's row goes through the same layers, and then the rows are pooled."""

    def __init__(self, sample: torch.Tensor, actions: int) -> None:
        super().__init__()
        self.middle, self.scale = sample.mean(dim=(0, 1)), sample.std(dim=(0, 1)) + 1
        self.rows = nn.Sequential(nn.Linear(sample.shape[2], 32), nn.ReLU(), nn.Linear(32, 32), nn.ReLU())
        self.policy, self.value = nn.Linear(32, actions), nn.Linear(32, 1)

    def forward(self, observations: torch.Tensor, masks: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        pooled = self.rows((observations - self.middle) / self.scale).mean(dim=1)
        return self.policy(pooled).masked_fill(~masks, -1e9), self.value(pooled).tanh()[:, 0]

    @torch.no_grad()
    def judge(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What the search calls, with a batch of leaves."""
        logits, values = self(torch.from_numpy(observations), torch.from_numpy(masks))
        return logits.softmax(dim=1).numpy(), values.numpy()


def fit(model: Model, shards: list[dict[str, np.ndarray]]) -> None:
    optimizer = torch.optim.AdamW(model.parameters())
    for number, shard in enumerate(shards * 3):
        optimizer.param_groups[0]["lr"] = 0.01 * 0.5**number
        visits = torch.full((len(shard["game"]), int(shard["action_count"])), -1, dtype=torch.int16)
        visits[shard["legal_positions"], shard["legal_actions"]] = torch.tensor(shard["visits"]).short()
        observations = torch.from_numpy(shard["observations"])
        targets = torch.from_numpy(shard["values"])
        for rows in torch.randperm(len(targets)).split(64):
            logits, values = model(observations[rows], visits[rows] >= 0)
            policies = nn.functional.normalize(visits[rows].clamp(min=0).float(), p=1)
            loss = (
                nn.functional.mse_loss(values, targets[rows])
                + nn.functional.cross_entropy(logits, policies) / 10
            )
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()


def share_against_greedy(model: Model, seed: int, seat: int) -> float:
    state, rng = hexcore.new_game(GAME, seed=seed, **OPTIONS), random.Random(seed)
    searcher = search.Searcher("mcts", evaluator=model.judge, seed=seed, settings={"exploration": 0.1})
    while (result := state.result()) is None:
        if state.to_move == seat:
            state.play(searcher.analyze(state, nodes=100, top=1).moves[0].move)
        else:
            state.play(max(state.legal_moves(), key=lambda move: (state.points(move), rng.random())))
    return (seat in result.winners) / len(result.winners)


def main() -> int:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as folder:
        shards = make_data(folder)
    model = Model(torch.from_numpy(shards[0]["observations"]), int(shards[0]["action_count"]))
    fit(model, shards)
    score = fmean(share_against_greedy(model, seed, seat) for seed in range(20) for seat in (0, 1))
    print(f"The model scores {score:.0%} against greedy, over 40 games.")
    return 0 if score > 0.5 else 1


if __name__ == "__main__":
    sys.exit(main())
