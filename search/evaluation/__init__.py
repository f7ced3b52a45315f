"""Evaluators, which give the searchers priors and static values, and the files of their weights."""

from search.evaluation._choice import Asked, EvaluatorChoice
from search.evaluation._model import EvaluatorError, Model
from search.evaluation.evaluator import Evaluator

__all__ = ["Asked", "Evaluator", "EvaluatorChoice", "EvaluatorError", "Model"]
