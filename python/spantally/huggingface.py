"""Scores a token classifier in Hugging Face's `Trainer`. It imports nothing of transformers."""

from ._submit_callback import SubmitCallback
from ._token_metrics import IGNORED, ComputeMetrics, compute_metrics

__all__ = ["IGNORED", "ComputeMetrics", "SubmitCallback", "compute_metrics"]
