@cython.final
cdef class CompoundMoves:
    cdef int size, free_cells, empty_columns
    cdef int moves[MOST_MOVES]
    cdef u64 parked[MOST_MOVES]
    cdef u64 run_from[CARDS]
    cdef u64 cover[CARDS]
    cdef u64 reachable, liftable, wanted

    cdef void find(self, Board board, u64 homeward) noexcept nogil
    @cython.locals(cover=u64, run=u64)
    cdef inline void _look_down(self, Board board, int card) noexcept nogil
    cdef inline void _add_singles(self, u64 cards, int target, int cells_taken) noexcept nogil
    cdef inline void _add_builds(self, Board board, int head) noexcept nogil
    @cython.locals(empty=int)
    cdef inline void _add_run(self, Board board, int head, int target, u64 on_target) noexcept nogil
    cdef inline void _add(self, int move, u64 parked) noexcept nogil
