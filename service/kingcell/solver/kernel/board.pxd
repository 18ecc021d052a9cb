@cython.final
cdef class Board:
    cdef Rulebook rules
    cdef u8 under[8 * POSITION_WORDS]
    cdef u64 tops, cells, home
    cdef u64 key_low, key_high, key_built
    cdef u64 uncovered
    cdef bint just_parked
    cdef int moves[MOST_MOVES]
    cdef int move_count
    cdef u64 run_from[CARDS]
    cdef u64 movers, movable, heads, wanted

    @cython.locals(card=int, below=int, height=int, column=tuple, loose=u64)
    cdef set_up(self, state, Rulebook rules)
    cdef u64 needed(self) noexcept nogil
    cdef inline u64 ready(self) noexcept nogil
    cdef inline bint is_safe(self, int card) noexcept nogil
    cdef u64 loose(self) noexcept nogil
    @cython.locals(taken_back=int)
    cdef inline int cost(self, int move, u64 parked) noexcept nogil
    @cython.locals(above=u64, other=int)
    cdef u64 cover(self, int card) noexcept nogil
    cdef u64 parking_for(self, i64 step) noexcept nogil
    cdef inline void place(self, int card, int target) noexcept nogil
    cdef void park(self, u64 cards) noexcept nogil
    cdef inline void play(self, int head, int top, int target) noexcept nogil
    cdef inline int next_safe(self) noexcept nogil
    cdef u64 advance(self, i64 step) noexcept nogil
    cdef inline bint autoplay(self) noexcept nogil
    @cython.locals(card=int, heads=u64, wanted=u64, run=u64)
    cdef void find_runs(self) noexcept nogil
    cdef void list_moves(self, u64 just_moved) noexcept nogil
    cdef inline void _add_moves(self, u64 singles, u64 heads) noexcept nogil
    cdef inline void _add_singles(self, u64 cards, int target) noexcept nogil
    cdef inline void _add_runs(self, u64 heads, u64 tops, int limit) noexcept nogil
    cdef inline void _add(self, int move) noexcept nogil
    cdef u64 takeable(self) noexcept nogil
