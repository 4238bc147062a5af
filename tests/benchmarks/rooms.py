"""What a room costs on top of `step`, and how long a menu takes: python tests/benchmarks/rooms.py"""

import argparse
import random
import time
from statistics import median

import uno_rules as uno
from uno_rules.bots import random_bot
from uno_rules.hosting import Room, Settings

STRETCH = 500  # moves


def seconds(call):
    start = time.process_time()
    call()
    return time.process_time() - start


def stretch(room, rng):
    """The next moves, each with its room, and the room after them."""
    made = []
    for _ in range(STRETCH):
        move = random_bot(room.view(room.state.to_act), rng)
        made.append((room, move, room.token(move)))
        room = room.play(move.seat, move, now=0)
    return made, room


def ratios(made, passes):
    """The time of `play` and of `press`, each over that of a checked `step` with the same moves."""

    def one_pass():
        bare = seconds(lambda: [uno.step(room.state, move, by=move.seat) for room, move, _ in copies])
        play = seconds(lambda: [room.play(move.seat, move, now=0) for room, move, _ in copies])
        press = seconds(lambda: [room.press(move.seat, token, now=0) for room, move, token in made])
        return play / bare, press / bare

    copies = [(room, uno.from_data(uno.to_data(move), uno.Move), None) for room, move, _ in made]  # as if received
    return [median(column) for column in zip(*(one_pass() for _ in range(passes)), strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=21)
    passes = parser.parse_args().passes
    room, rng = Room(Settings("classic", rounds=1000), seed=1), random.Random(1)
    for user in range(4):
        room = room.join(user, f"Player {user}", now=0)
    room = room.start(now=0)
    print(f"{'moves so far':>12}{'play / step':>14}{'press / step':>14}{'bytes saved':>14}")
    for number in range(41):
        made, room = stretch(room, rng)
        if number in (0, 40):
            play, press = ratios(made, passes)
            print(f"{number * STRETCH:12}{play:14.2f}{press:14.2f}{len(uno.dumps(room)):14}")

    settings = Settings("classic", house_rules=["stacking", "teams"])
    first = seconds(lambda: settings.menu("fr"))
    later = median(seconds(lambda: settings.menu("fr")) for _ in range(passes))
    rules = median(seconds(lambda n=n: uno.make_rules("classic", target_score=n + 1)) for n in range(passes))
    print(f"A menu lists in {1000 * later:.1f} ms, which is {later / rules:.2f} of making one rule set.")
    print(f"The first, which imports every plugin, takes {1000 * first:.0f} ms.")


if __name__ == "__main__":
    main()
