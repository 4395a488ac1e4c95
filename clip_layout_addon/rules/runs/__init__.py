"""Fitted kitchens. The network places runs, and a search along them fills them with modules."""

from .fitter import Fitted, fit, fit_in
from .lines import Module
from .reading import as_runs, is_module

__all__ = ["Fitted", "Module", "as_runs", "fit", "fit_in", "is_module"]
