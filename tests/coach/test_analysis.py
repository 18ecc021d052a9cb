import contextlib

import pytest

from kingcell import InvalidInputError, Limit, Rules, analyze, apply, deal, legal_moves
from kingcell.coach import rounds
from kingcell.game.unordered import layout
from kingcell.solver.result import Result
from tests import positions
from tests.plain_search import TooBigError, fewest_moves, small_positions
from tests.positions import ALL_RULES, position, undecided_position

LIMIT = Limit(None, positions=200_000)


@pytest.mark.parametrize("rules", ALL_RULES[::7], ids=repr)
def test_verdicts_match_a_plain_search(rules):
    for state, fewest in small_positions(rules, 2):
        analysis = analyze(state, LIMIT, "any")
        assert analysis.verdict == ("unwinnable" if fewest is None else "winnable")
        assert sorted(rated.move for rated in analysis.moves) == sorted(legal_moves(state))
        for move, verdict, moves_to_win, *_ in analysis.moves[::3]:
            with contextlib.suppress(TooBigError):
                rest = fewest_moves(apply(state, [move]).state, 50)
                if rest is None:
                    assert (verdict, moves_to_win) == ("unwinnable", None)
                else:
                    assert (verdict, moves_to_win > rest) == ("winnable", True)


def test_the_losing_move_is_marked_and_comes_last():
    moves = analyze(position(positions.UNSAFE_NINE), LIMIT).moves
    verdicts = [rated.verdict for rated in moves]
    assert verdicts == sorted(verdicts, reverse=True)
    assert verdicts[0] == "winnable"
    assert {rated.move.notation: rated.verdict for rated in moves}["2h"] == "unwinnable"


def test_the_quickest_wins_come_first():
    lengths = [rated.moves_to_win for rated in analyze(deal(1), LIMIT, "any").moves]
    assert lengths == sorted(lengths)


def test_equivalent_moves_are_searched_once(monkeypatch):
    searched, probe = [], rounds.probe
    monkeypatch.setattr(rounds, "probe", lambda *a: searched.append(a[::2]) or probe(*a))
    assert len(analyze(deal(1), LIMIT, "any").moves) == 35
    assert len({(layout(state), positions) for state, positions in searched}) == len(searched)
    assert len({state for state, _ in searched}) <= 12


def test_a_hard_move_does_not_starve_the_rest(monkeypatch):
    state, probe = deal(1), rounds.probe
    first = legal_moves(state)[0]
    hard = {apply(state, [first]).state}
    monkeypatch.setattr(rounds, "best_win", lambda *_: Result("unknown", (), 52))
    monkeypatch.setattr(
        rounds, "probe", lambda s, *rest: probe(undecided_position() if s in hard else s, *rest)
    )
    moves = analyze(state, Limit(None, positions=50_000), "any").moves
    assert [rated.move for rated in moves if rated.verdict != "winnable"] == [first]


def test_it_ends_when_every_search_has_run_out_of_memory():
    assert analyze(undecided_position(), Limit(None, memory_mb=1)).verdict == "unknown"


def test_a_won_game_and_a_stuck_one():
    assert analyze(position("||||||||")) == ("winnable", ())
    assert analyze(position(positions.NO_MOVES)) == ("unwinnable", ())


@pytest.mark.parametrize("rules", ALL_RULES[::11], ids=repr)
@pytest.mark.parametrize("positions", [2, 200_000])
def test_shortest_lengths_and_bounds_match_a_plain_search(rules, positions):
    for state, _ in small_positions(rules, 2):
        for rated in analyze(state, Limit(None, positions), "shortest").moves[::3]:
            with contextlib.suppress(TooBigError):
                rest = fewest_moves(apply(state, [rated.move]).state, 50)
                if rest is not None:
                    assert rated.lower_bound <= 1 + rest <= (rated.moves_to_win or 1 + rest)
                assert rated.optimal == (
                    rated.verdict == "winnable" and rated[2] == rated.lower_bound
                )
                if positions > 2:
                    assert (
                        rated.moves_to_win
                        == rated.lower_bound
                        == (None if rest is None else 1 + rest)
                    )


def test_shortest_ranks_by_length_and_not_by_luck():
    moves = analyze(deal(1, Rules("freecell")), Limit(None, 3_000_000), "shortest").moves
    lengths = {rated.move.notation: rated.moves_to_win for rated in moves}
    assert max(lengths["7a"], lengths["4a"]) <= 81
    ranks = [(rated.moves_to_win, rated.lower_bound) for rated in moves]
    assert ranks == sorted(ranks)


def test_by_default_the_best_move_is_proved_to_reach_par():
    best = analyze(deal(2)).moves[0]
    assert (best.moves_to_win, best.optimal) == (69, True)


def test_shortest_ends_when_memory_runs_out():
    assert analyze(deal(1), Limit(None, memory_mb=1), "shortest").verdict == "winnable"


def test_a_wrong_goal_is_refused():
    with pytest.raises(InvalidInputError, match="'best' is not a goal"):
        analyze(deal(1), goal="best")
