"""The tutor `active`: the agent picks each query, and only then is told its answer."""

import numpy as np

from evaluator.tutors.base import Tutor
from kgfood.examples import Examples, Ids
from kgfood.learners.informed.learner import Informed


class Active(Tutor):
    """An informed agent asks, in rounds, about the sources that it is most curious of."""

    def order(self, examples: Examples, rng: np.random.Generator) -> Ids:
        agent = Informed(self.knowledge)
        demand = np.bincount(examples.sources).astype(np.float32)
        unasked, asked = rng.permutation(len(examples)), [np.empty(0, np.int64)]
        while len(unasked):
            sources, firsts = np.unique(examples.sources[unasked], return_index=True)
            count = (len(examples) - len(unasked)) // 10 + 1
            if count > len(sources):
                break
            picked = firsts[np.argsort(-agent.curiosity(sources, demand[sources]), kind="stable")[:count]]
            asked.append(unasked[picked])
            agent.learn(examples[asked[-1]])
            unasked = np.delete(unasked, picked)
        return np.concatenate([*asked, unasked])
