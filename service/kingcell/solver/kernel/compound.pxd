@cython.final
cdef class CompoundMoves:
    cdef int size, free_cells, empty_columns, slack
    cdef int moves[MOST_MOVES]
    cdef u64 parked[MOST_MOVES]
    cdef u64 run_from[CARDS]
    cdef u64 cover[CARDS]
    cdef u64 reachable, liftable, wanted, helpful

    @cython.locals(joined=u64, taken_back=u64, cards=u64)
    cdef void find(self, Board board, u64 homeward, u64 helpful, int slack) noexcept nogil
    @cython.locals(layer=u64, wanted=u64, cards=u64, below=int, _=int)
    cdef inline u64 _dig(self, Board board, u64 joined) noexcept nogil
    @cython.locals(card=int)
    cdef inline void _find_runs(self, Board board, u64 tops) noexcept nogil
    cdef inline void _add_singles(self, u64 cards, int target, int cells_taken) noexcept nogil
    cdef inline void _add_builds(self, Board board, int head) noexcept nogil
    @cython.locals(empty=int)
    cdef inline void _add_run(self, Board board, int head, int target, u64 on_target) noexcept nogil
    cdef inline void _add(self, int move, u64 parked) noexcept nogil
