"""A seeded random user works the real window, mostly without waiting for it.

Now and then the app is restarted or killed, or someone works in a second window.
SANDSAW_RANDOM_ACTIONS and SANDSAW_RANDOM_SEED make a longer or another run.
"""

import os
from collections import deque

from tests.gui.random_user.desk import Desk
from tests.gui.random_user.puzzle import PuzzleUser
from tests.gui.random_user.sandpile import SandpileUser

ACTIONS = int(os.environ.get("SANDSAW_RANDOM_ACTIONS", "600"))
SEED = int(os.environ.get("SANDSAW_RANDOM_SEED", "1"))


def test_no_grain_and_no_piece_is_lost(qtbot, tmp_path, choose_file):
    desk = Desk(SEED, tmp_path, choose_file)
    desk.users = [SandpileUser(desk), PuzzleUser(desk)]
    user, trail = desk.users[0], deque(maxlen=25)
    try:
        for number in range(ACTIONS):
            if desk.random.random() < 0.05:
                user = desk.random.choice(desk.users)
            if desk.random.random() < 0.02:
                desk.resize()
            if desk.random.random() < 0.02:
                event = desk.random.choice([desk.restart, desk.kill, desk.visit, desk.visit])
                trail.append(f"{number}: {event.__qualname__}")
                event()
            desk.turn_to(user.half)
            (action,) = desk.random.choices(list(user.weights), list(user.weights.values()))
            trail.append(f"{number}: {action.__qualname__}")
            action()
            if desk.random.random() < 0.5:
                desk.pause(0)
        for user in desk.users:
            user.check()
        desk.send_visitor_away()
    finally:
        print(*trail, sep="\n")
        desk.close()
