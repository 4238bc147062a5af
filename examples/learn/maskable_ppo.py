import gymnasium
from sb3_contrib import MaskablePPO

import uno_rules as uno
from uno_rules.bots import heuristic_bot

env = gymnasium.make("uno_rules.pettingzoo:Uno-v1", house_rules=["must_play", "auto_uno"])
model = MaskablePPO("MultiInputPolicy", env, n_steps=4096, batch_size=512, seed=1).learn(300_000)


def policy(observation, action_mask):
    seen = {"observation": observation, "action_mask": action_mask}
    return model.predict(seen, action_masks=action_mask, deterministic=True)[0]


bot = env.unwrapped.encoding.bot(policy)
