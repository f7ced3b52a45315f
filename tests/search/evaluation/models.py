"""Evaluators as a user would write them."""

import numpy as np

import hexcore

SCORE = hexcore.Batch("hextol", 1).columns.index("score_0")


def by_score(observations, masks):
    return None, np.tanh((observations[:, 0, SCORE] - observations[:, 0, SCORE + 1]) / 20)


def against_score(observations, masks):
    return None, -by_score(observations, masks)[1]


def even(observations, masks):
    return masks, np.zeros(len(masks))


def broken(observations, masks):
    raise RuntimeError("no weights\nwere loaded")
