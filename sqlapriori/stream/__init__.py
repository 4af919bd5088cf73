"""Mining baskets that arrive in batches."""

from sqlapriori.stream.online import Stream

__all__ = ["Stream"]
