import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

from gridtrail import Game, Maze, Pilot
from gridtrail.envs import SnakeVectorEnv

ID = "gridtrail/Snake-v0"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rows": 4, "cols": 7, "radius": 2, "wrap": True, "render_mode": "ansi"},
        {"level": Maze.generate(7, 9, style="braided"), "render_mode": "rgb_array"},
    ],
)
def test_gymnasium_accepts_it(options):
    check_env(gymnasium.make(ID, **options).unwrapped)


def test_an_episode_is_the_game_with_its_seed():
    rewards = {"food": 2, "win": 100, "step": -0.25}
    env = gymnasium.make(ID, rows=3, cols=4, rewards=rewards, record=True)
    planes, _ = env.reset(seed=5)
    game, total = Game(3, 4, seed=5), 0
    pilot = Pilot(game)
    while move := pilot.next_move():
        assert np.argwhere(planes[[0, 4]])[:, 1:].tolist() == [list(game.food), list(game.head)]
        assert env.unwrapped.action_masks().tolist() == [way in game.safe_moves for way in "UDLR"]
        game.play(move)
        planes, reward, terminated, _, info = env.step("UDLR".index(move))
        total += reward
    assert (terminated, info, total) == (True, {"score": 11}, 122 - game.completed / 4)
    last = env.unwrapped.last_game()
    assert (last.recording(), last.ended) == (game.recording(), "filled the board")


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("radius", [None, 2])
def test_the_vector_env_plays_as_single_ones_do(mode, radius):
    options = {"rows": 3, "cols": 5, "radius": radius, "max_episode_steps": 9, "wrap": True}
    options |= {"starvation_limit": 6, "strict_tail": True}
    native = gymnasium.make_vec(ID, 20, autoreset_mode=mode, **options)
    plain = gymnasium.make_vec(ID, 20, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(native, SnakeVectorEnv)
    assert native.observation_space == plain.observation_space
    assert data_equivalence(native.reset(seed=7), plain.reset(seed=7))
    endings = np.zeros(2, int)
    for actions in np.random.default_rng(0).integers(0, 4, (60, 20)):
        (*ours, our_infos), (*theirs, their_infos) = native.step(actions), plain.step(actions)
        assert all(map(np.array_equal, ours, theirs))
        ended = ours[2] | ours[3]
        endings += ours[2].sum(), ours[3].sum()
        if ended.any() and mode is AutoresetMode.SAME_STEP:
            finals = our_infos["final_obs"][ended], their_infos["final_obs"][ended]
            assert np.array_equal(finals[0], np.stack(finals[1]))
            our_infos, their_infos = our_infos["final_info"], their_infos["final_info"]
        if ended.any():
            assert np.array_equal(our_infos["_score"], ended)
            assert np.array_equal(our_infos["score"][ended], their_infos["score"][ended])
        if mode is AutoresetMode.DISABLED and ended.any():
            resets = [envs.reset(options={"reset_mask": ended}) for envs in (native, plain)]
            assert data_equivalence(*resets)
    assert endings.all()


def test_steps_leave_earlier_arrays_alone_and_no_seed_is_chance():
    first, second = (gymnasium.make_vec(ID, 16) for _ in range(2))
    observations, _ = first.reset()
    kept = observations.copy()
    first.step(np.full(16, 3, np.uint8))
    assert np.array_equal(observations, kept)
    assert not np.array_equal(observations, second.reset()[0])


MAKERS = [
    lambda **options: gymnasium.make(ID, **options),
    lambda **options: gymnasium.make_vec(ID, 3, **options),
]


def foods(env, seed=None):
    return [env.reset(seed=seed)[0].tolist()] + [env.reset()[0].tolist() for _ in range(5)]


@pytest.mark.parametrize("make", MAKERS)
def test_the_seed_that_chance_gave_repeats_its_episodes(make):
    env = make()
    first = foods(env)
    assert foods(env, env.np_random_seed) == first == foods(make(), env.np_random_seed)


def test_a_seed_of_128_bits_is_that_of_a_game():
    planes, _ = gymnasium.make_vec(ID, 2).reset(seed=2**128 - 1)
    for game, seed in zip(planes, [2**128 - 1, 2**128], strict=True):
        assert game[0][Game(12, 12, seed=seed).food] == 1


@pytest.mark.parametrize("make", MAKERS)
def test_an_assigned_generator_decides_the_food(make):
    envs = [make() for _ in range(3)]
    envs[0].reset(seed=1)
    for env, seed in zip(envs, [7, 7, 8], strict=True):
        env.np_random = np.random.default_rng(seed)
    assert foods(envs[0]) == foods(envs[1]) != foods(envs[2])


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_copy_of_a_vector_env_has_the_same_future(copier, mode):
    options = {"level": Maze(walls=np.eye(3, 4, 2)), "body": [(0, 1), (0, 0)], "wrap": True}
    envs = gymnasium.make_vec(
        ID, 30, autoreset_mode=mode, record=True, max_episode_steps=9, **options
    )
    envs.reset(seed=3)
    before, after = np.random.default_rng(0).integers(0, 4, (2, 25, 30))
    for actions in before:
        envs.step(actions)
    twin = copier(envs)
    assert twin.last_game(0).recording() == envs.last_game(0).recording()
    for actions in after:
        assert data_equivalence(twin.step(actions), envs.step(actions))


def test_a_pickle_holds_episodes_of_any_length():
    envs = gymnasium.make_vec(ID, 5, rows=8, cols=8)
    envs.reset(seed=0)
    pilots = [(game := Game(8, 8, seed=seed), Pilot(game)) for seed in range(5)]
    for step in range(200):
        moves = [pilot.next_move() for _, pilot in pilots]
        for (game, _), move in zip(pilots, moves, strict=True):
            game.play(move)
        envs = pickle.loads(pickle.dumps(envs)) if step in (3, 150) else envs
        planes = envs.step(["UDLR".index(move) for move in moves])[0]
    assert np.argwhere(planes[:, 0])[:, 1:].tolist() == [list(game.food) for game, _ in pilots]


def test_a_pickled_env_goes_on_with_its_episode():
    env = pickle.loads(pickle.dumps(gymnasium.make(ID, rows=3, cols=4)))
    env.reset(seed=5)
    pilot = Pilot(game := Game(3, 4, seed=5))
    while move := pilot.next_move():
        game.play(move)
        env = pickle.loads(pickle.dumps(env))
        assert env.step("UDLR".index(move))[4] == {"score": game.score}
    assert game.score == 11


def test_frames_show_the_board():
    envs = gymnasium.make_vec(ID, 2, rows=3, cols=6, render_mode="rgb_array")
    planes, _ = envs.reset(seed=1)
    frame = envs.render()[1]
    assert (frame.shape, frame.dtype) == ((192, 384, 3), np.uint8)
    is_drawn = (frame[::64, ::64] != np.median(frame, axis=(0, 1))).any(axis=2)
    assert np.array_equal(is_drawn, planes[1].any(axis=0))


@pytest.mark.parametrize(
    ("actions", "kind"),
    [([0, 4], ValueError), ([256, 0], ValueError), ([0, -1], ValueError), ([0.0, 1], TypeError)],
)
def test_bad_actions_are_refused(actions, kind):
    envs = gymnasium.make_vec(ID, 2)
    envs.reset()
    with pytest.raises(kind, match="actions"):
        envs.step(actions)


@pytest.mark.parametrize(
    "options", [{"size": 9}, {"seed": 1}, {"rewards": {"apple": 1}}, {"radius": -1}]
)
def test_bad_options_are_refused(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        gymnasium.make_vec(ID, 2, **options)


def test_gymnasium_is_optional():
    program = "import sys; sys.modules['gymnasium'] = None; import gridtrail"
    subprocess.run([sys.executable, "-c", program], check=True)
