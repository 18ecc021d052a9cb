cdef class TwinSearch(Search):
    cdef Queue queue
    cdef CompoundMoves compound
    cdef Board alias
    cdef int scored[MOST_MOVES]
    cdef u64 told_apart

    cpdef start(self, state, Rulebook rules)
    cdef int search(self, i64 until) noexcept nogil
    cdef void _restart(self) noexcept nogil
    @cython.locals(replaced=u64)
    cdef bint _found_false_win(self) noexcept nogil
    cdef void _visit(self, i64 step, int depth) noexcept nogil
    @cython.locals(size=int)
    cdef inline int _score_moves(self, u64 anonymous, int depth) noexcept nogil
    cdef inline int _score(self, int head, int target, u64 parked, int depth) noexcept nogil
    cdef inline u64 _anonymous(self) noexcept nogil
    cdef inline void _rename(self, u64 anonymous) noexcept nogil
    cdef inline u64 _rename_runs(self, u64 heads, u64 anonymous, u64 unused) noexcept nogil
    cdef int _free_move(self) noexcept nogil
    cdef void _play(self, i64 move) noexcept nogil
    cdef inline void _swap(self, int card, int twin) noexcept nogil
