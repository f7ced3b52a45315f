"""The network of search/evaluation/network.pyx, in floating point, with its losses."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from hexcore.native.features import Features, FeatureSet
from search.evaluation.network import MOST_WEIGHTS, OUT_SCORE, OUTPUTS, POINT_SCALE, ROW_SCALE, WEIGHT_SCALE
from search.evaluation.network_arrays import Arrays, Widths, groups_of
from search.training._bags import Bags
from search.training._batches import Minibatch

_SHARPNESS, _TIE_WIDTH, _TILT = 4, 5, 6
_SHORTEST_RAMP = 4
_WEIGHT_RANGE = -32767 / WEIGHT_SCALE, 32767 / WEIGHT_SCALE
_MARGIN_WEIGHT = 4.0
_VERDICT_POINTS, _VERDICT_LOG_ODDS = 1.5, 0.25  # a move that is so much better is e times as likely


class SparseLayer(nn.Module):
    """A first layer. Each row is its own part, plus parts that it shares along each axis of its group.

    A rare combination of facts so starts from what is known of each fact. The file keeps only the sums.
    """

    def __init__(self, features: FeatureSet, width: int) -> None:
        super().__init__()
        self.sharing, shared_count = _sharing(features)
        self.own = nn.Parameter(torch.zeros(features.size, width))
        self.shared = nn.Parameter(0.02 * torch.randn(shared_count, width))

    def whole(self) -> torch.Tensor:
        return self.own + self.sharing.sums(self.shared)


def _sharing(features: FeatureSet) -> tuple[Bags, int]:
    """For each row: a part for each of its facts, and on a long axis one that grows along it."""
    parts, weights, sizes, count = [], [], [], 0
    for axes in features.groups.values():
        shape = tuple(axes.values())
        columns = []
        for size, facts in zip(shape, np.indices(shape).reshape(len(shape), -1), strict=True):
            columns.append((count + facts, np.full(len(facts), 0.5)))
            if size >= _SHORTEST_RAMP:
                columns.append((np.full(len(facts), count + size), 2 * facts / size))
            count += size + 1
        parts.append(np.stack([part for part, _ in columns], 1).ravel())
        weights.append(np.stack([weight for _, weight in columns], 1).ravel())
        sizes.append(np.full(np.prod(shape), len(columns)))
    return Bags(np.concatenate(parts), np.concatenate(sizes), count, np.concatenate(weights)), count


class Network(nn.Module):
    def __init__(self, features: Features, has_points: bool, widths: Widths) -> None:
        super().__init__()
        self.groups, self.has_points = groups_of(features), has_points
        self.looks = 1 + features.examines
        self.value_rows = SparseLayer(features.of_positions, widths.value)
        self.hidden = nn.Linear(widths.value, widths.hidden)
        self.output = nn.Linear(widths.hidden, OUTPUTS)
        self.policy_rows = SparseLayer(features.of_moves, widths.policy)
        self.policy = nn.Linear(widths.policy, 1, bias=False)
        with torch.no_grad():
            self.hidden.bias.fill_(0.3)
            self.output.weight.mul_(0.1)
            self.output.bias.zero_()
            self.output.bias[_TIE_WIDTH] = -3

    def outputs(self, positions: Bags) -> torch.Tensor:
        first = functional.relu6(positions.sums(self.value_rows.whole()))
        outputs: torch.Tensor = self.output(functional.relu6(self.hidden(first)))
        return outputs

    def priors(self, moves: Bags) -> torch.Tensor:
        """A row for each move: its prior as described, and as examined in a game that examines."""
        sums = moves.sums(self.policy_rows.whole())
        sums = sums.view(-1, self.looks, sums.shape[1])
        if self.looks > 1:
            sums = torch.stack([sums[:, 0], sums[:, 0] + sums[:, 1]], 1)
        return functional.relu6(sums) @ self.policy.weight[0]

    def forecast(
        self, positions: Bags, scores: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Each seat's final score and its edge, and the width of a tie."""
        outputs, seats = self.outputs(positions), scores.shape[1]
        final_scores = scores + outputs[:, :seats] * (POINT_SCALE if self.has_points else 1)
        strengths = final_scores
        if self.has_points:  # the margin has a target of its own, which the chances must not bend
            sharpness = _within(outputs[:, _SHARPNESS, None], -12, 5).exp() / POINT_SCALE
            above_the_mover = (final_scores - final_scores[:, :1]).detach()
            strengths = above_the_mover * sharpness + outputs[:, _TILT, None] * (torch.arange(seats) == 0)
        return final_scores, _edges(strengths), _within(outputs[:, _TIE_WIDTH, None], -12, 3).exp()

    def value_loss(self, batch: Minibatch) -> torch.Tensor:
        final_scores, edges, tie_width = self.forecast(batch.positions, batch.scores)
        log_win = functional.logsigmoid(edges - tie_width)
        log_loss = functional.logsigmoid(-edges - tie_width)
        log_tie = log_win + log_loss + torch.log(torch.expm1(2 * tie_width))
        surprise = -batch.wins * log_win - batch.ties * log_tie - (1 - batch.wins - batch.ties) * log_loss
        loss = (surprise * (batch.scores != OUT_SCORE)).mean()
        if self.has_points:
            errors = (final_scores - batch.final_scores) / POINT_SCALE
            errors = 2 * (errors - errors.mean(1, keepdim=True))
            loss = loss + _MARGIN_WEIGHT * functional.huber_loss(errors, torch.zeros_like(errors), delta=2)
        return loss

    def policy_loss(self, batch: Minibatch) -> torch.Tensor:
        absent = -1e4 * ~batch.is_move
        verdicts = batch.verdicts / (_VERDICT_POINTS if self.has_points else _VERDICT_LOG_ODDS)
        wanted = (verdicts + absent).softmax(1) * batch.is_move
        priors = self.priors(batch.moves).view(*verdicts.shape, -1).permute(2, 1, 0) + absent.T
        return -(wanted.T * priors.log_softmax(1)).sum(1).mean()

    def keep_in_range(self) -> None:
        with torch.no_grad():
            for layer in (self.hidden, self.output, self.policy):
                most = MOST_WEIGHTS - layer.in_features  # each may yet be rounded up
                layer.weight.renorm_(1, 0, most / WEIGHT_SCALE).clamp_(*_WEIGHT_RANGE)

    def _parts(self) -> dict[str, tuple[torch.Tensor, int]]:
        """The file's arrays but for the rows, each with the integer that stands for 1."""
        return {
            "hidden_weights": (self.hidden.weight, WEIGHT_SCALE),
            "hidden_biases": (self.hidden.bias, ROW_SCALE),
            "output_weights": (self.output.weight, WEIGHT_SCALE),
            "output_biases": (self.output.bias, ROW_SCALE),
            "policy_weights": (self.policy.weight, WEIGHT_SCALE),
        }

    @torch.no_grad()
    def as_arrays(self) -> Arrays:
        rows = {name: (getattr(self, name).whole(), ROW_SCALE) for name in ("value_rows", "policy_rows")}
        contents = {
            name: (part * scale).round().clamp(-32767, 32767).numpy().astype("<i2").tobytes()
            for name, (part, scale) in (rows | self._parts()).items()
        }
        return Arrays(contents, self.groups)

    @torch.no_grad()
    def take_arrays(self, arrays: Arrays) -> None:
        arrays = arrays.laid_out_for(self.groups)
        rows = {name: (getattr(self, name).own, ROW_SCALE) for name in ("value_rows", "policy_rows")}
        for name, (part, scale) in (rows | self._parts()).items():
            part.copy_(torch.tensor(np.frombuffer(arrays[name], "<i2") / scale).view_as(part))
        self.value_rows.shared.zero_()
        self.policy_rows.shared.zero_()


def _within(outputs: torch.Tensor, least: float, most: float) -> torch.Tensor:
    """Clamped, but learning can bring them back, as when a network that never saw a tie meets many."""
    return outputs + (outputs.clamp(least, most) - outputs).detach()


def _edges(strengths: torch.Tensor) -> torch.Tensor:
    """Each seat's log odds against all the others."""
    return strengths - (strengths[:, None, :] - 1e9 * torch.eye(strengths.shape[1])).logsumexp(2)
