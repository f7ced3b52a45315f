"""Evaluators, which give the searchers priors and static values, and the files of their weights."""

from search.evaluation._choice import Asked, EvaluatorChoice, read_for_run
from search.evaluation._model import EvaluatorError, Model
from search.evaluation.evaluator import Evaluator

__all__ = ["Asked", "Evaluator", "EvaluatorChoice", "EvaluatorError", "Model", "read_for_run"]
