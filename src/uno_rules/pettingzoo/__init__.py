"""Environments for any rule set: PettingZoo's, and Gymnasium's.

They need the extra ``pettingzoo``.
"""

from .._extras import needing

with needing(__name__, "pettingzoo"):
    import gymnasium

    from ..encoding import Encoding
    from ._env import UnoEnv, env, raw_env
    from ._single import SingleAgentEnv

__all__ = ["Encoding", "SingleAgentEnv", "UnoEnv", "env", "raw_env"]

if "Uno-v1" not in gymnasium.registry:
    gymnasium.register(
        "Uno-v1",
        entry_point=f"{__name__}:SingleAgentEnv",
        vector_entry_point=f"{__name__}._make_vec:make_vec",
    )
