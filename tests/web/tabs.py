"""Browser tabs that a test can take for new, though an earlier test may have used them.

Opening the board in a new profile takes over twice the CPU of opening it again in a used one.
"""

DEFAULTS = {
    "viewport": {"width": 1100, "height": 760},
    "reduced_motion": "reduce",
    "service_workers": "block",  # Playwright can't route the requests that one answers
}


class Tabs:
    def __init__(self, browser):
        self._browser = browser
        self._spare = []  # each is (options, player), and so is each that is lent
        self._lent = []
        self._extra = []

    def open(self, kind, **options):
        """A Player, or one of a subclass, in a profile that holds nothing."""
        options = DEFAULTS | options
        fitting = [tab for tab in self._spare if tab[0] == options and type(tab[1]) is kind]
        if fitting:
            self._spare.remove(tab := fitting[0])
        else:
            tab = options, kind(self._browser.new_context(**options).new_page())
        self._lent.append(tab)
        return tab[1]

    def open_beside(self, player):
        """A second tab in this player's profile."""
        player.is_reusable = False
        self._extra.append(type(player)(player.page.context.new_page()))
        return self._extra[-1]

    def take_back(self):
        """End a test, and give the errors that its pages logged."""
        lent, extra, self._lent, self._extra = self._lent, self._extra, [], []
        for options, player in lent:
            if player.is_reusable and player.page.viewport_size == options["viewport"]:
                player.forget_all()
                self._spare.append((options, player))
            else:
                player.page.context.close()
        players = [player for _, player in lent] + extra
        return [error for player in players for error in player.take_errors()]

    def close(self):
        for _, player in self._spare:
            player.page.context.close()
