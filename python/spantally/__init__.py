"""Scores NER and coreference. Every score is worked out by the bundled scorer, which needs Node on the PATH."""

from ._checking import agree, audit, correct
from ._errors import InputError, NodeNotFound, ServerError, SpantallyError, SpantallyWarning
from ._inputs import Input, Parts, Seeds
from ._reports import Agreement, Audit, Comparison, Json, Problem, Report, Validation
from ._scoring import compare, score, thresholds, validate
from .client import Client

__all__ = [
    "Agreement",
    "Audit",
    "Client",
    "Comparison",
    "Input",
    "InputError",
    "Json",
    "NodeNotFound",
    "Parts",
    "Problem",
    "Report",
    "Seeds",
    "ServerError",
    "SpantallyError",
    "SpantallyWarning",
    "Validation",
    "agree",
    "audit",
    "compare",
    "correct",
    "score",
    "thresholds",
    "validate",
]
