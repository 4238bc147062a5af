import gymnasium
from sb3_contrib import MaskablePPO

from uno_rules.bots import heuristic_bot
from uno_rules.simulation import simulate

house_rules = ["must_play", "auto_uno"]
env = gymnasium.make("uno_rules.pettingzoo:Uno-v1", house_rules=house_rules)
model = MaskablePPO("MultiInputPolicy", env, n_steps=4096, batch_size=512, seed=1).learn(300_000)


def policy(observation, action_mask):
    seen = {"observation": observation, "action_mask": action_mask}
    return model.predict(seen, action_masks=action_mask, deterministic=True)[0]


bots = [env.unwrapped.encoding.bot(policy), heuristic_bot]
result = simulate(
    bots, 2000, house_rules=house_rules, single_round=True, max_steps=2000, seed="match"
)
print(f"The policy won {result.wins[0]} of {result.games} rounds.")
