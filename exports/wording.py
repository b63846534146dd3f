"""Lists in sentences."""

from collections.abc import Sequence


def listing(items: Sequence[str]) -> str:
    """Names such as "Royle, J." have commas, so then semicolons part them."""
    if len(items) < 3:
        return " and ".join(items)
    if any(", " in item for item in items):
        return f"{'; '.join(items[:-1])}; and {items[-1]}"
    return f"{', '.join(items[:-1])} and {items[-1]}"
