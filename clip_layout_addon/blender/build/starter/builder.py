"""What builds one shape, from the parts list, the family, the spans in X and Y, and the height."""

from collections.abc import Callable

from .families import Family
from .shapes import Assembly, Span

Builder = Callable[[Assembly, Family, Span, Span, float], None]
