"""The notebooks' questions: predictions, numbers to find, and maps to repair."""

from .kinds import Exercise

QUESTIONS: list[Exercise] = []
