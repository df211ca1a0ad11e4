"""The notebooks' own questions, in the order in which they are asked.

An answer that depends on a trained map is worked out from the same map that the notebook trains.
"""

from .kinds import Exercise
from .questions_on_reading import READING
from .questions_on_training import TRAINING

QUESTIONS: list[Exercise] = [*TRAINING, *READING]
