"""Random gestures, delays, failures and reloads: the table always equals the replayed record."""

import random

import pytest
from playwright.sync_api import expect

from kingcell.game.deals import deal
from kingcell.game.moves import legal_moves
from kingcell.game.play import apply
from kingcell.game.rules import Rules
from tests.web.player import PHONE, record_of

RULES = Rules(take_back=True, free_cells=6)
ATTRIBUTES = 'take-back free-cells="6" persist warn keys="page"'

# An answer's fate follows from its number, which goes on counting across reloads.
SHAKY_NETWORK = """<script>
  const realFetch = fetch;
  window.fetch = async (...request) => {
    const call = (sessionStorage.calls = Number(sessionStorage.calls ?? 0) + 1);
    const response = await realFetch(...request);
    await new Promise(done => setTimeout(done, (call * 137) % 100));
    if (call % 11 === 0) throw new TypeError("Lost on the way.");
    return call % 17 === 0 ? new Response("Bad Gateway", { status: 502 }) : response;
  };
</script>"""


def gesture(player, rng):
    """Mostly a move that is legal on the table as it looks, but not always."""
    move = rng.choice(legal_moves(player.shown(RULES)) or [None])
    match rng.randrange(7) if move else 6:
        case 0 | 1:
            player.tap(move.cards[0])
        case 2 | 3:
            player.swipe(move.cards[0], str(move.target).removeprefix("the "))
        case 4:
            player.swipe(move.cards[0], f"column {rng.randint(1, 8)}")
        case 5:
            player.keys(rng.choice("12345678abh"), rng.choice("12345678efh"))
        case 6:
            player.keys(rng.choice("uur?"))


def reload(player):
    player.page.reload()
    while player.saved() is None:
        player.press("Try again")


@pytest.mark.parametrize("seed", [1, 2])
def test_the_table_always_equals_the_replayed_record(embed, seed):
    rng = random.Random(seed)
    motion = "no-preference" if seed % 2 else "reduce"
    player = embed(
        f'deal="{seed}" {ATTRIBUTES}', before=SHAKY_NETWORK, reduced_motion=motion, **PHONE
    )
    rounds = longest = 0
    # A tap on a card in flight plays nothing, so the number of rounds that it takes may vary.
    while rounds < 6 or longest < 3:
        rounds += 1
        assert rounds < 30, "Hardly any gesture plays a move."
        for _ in range(rng.randint(3, 8)):
            gesture(player, rng)
        if rng.random() < 0.3:
            reload(player)  # with answers still on their way

        saved = player.saved()
        assert player.state(RULES) == apply(deal(seed, RULES), record_of(saved)).state
        expect(player.board.locator(".carried")).to_have_count(0)
        longest = max(longest, saved["played"])
        if rng.random() < 0.3:
            reload(player)
            assert player.saved() == saved
