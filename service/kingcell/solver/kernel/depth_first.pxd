cdef class DepthFirst(Search):
    cdef object state
    cdef KeySet seen
    cdef u8[::1] needs
    cdef Bound bound
    cdef CompoundMoves compound
    cdef MoveOrder order
    cdef int moves[PILED_MOVES]
    cdef u64 parked[PILED_MOVES]
    cdef int first[DEEPEST]
    cdef int untried[DEEPEST]
    cdef int allowed[DEEPEST]
    cdef i64 number[DEEPEST]
    cdef u64 asleep[8]
    cdef int depth
    cdef i64 tried
    cdef bint won
    cdef int furthest[DEEPEST]
    cdef int furthest_depth
    cdef readonly int least_distance
    cdef short fewest[PILED_MOVES]
    cdef short cells_used[PILED_MOVES]
    cdef u64 touches[PILED_MOVES]
    cdef int outcome[MOST_MOVES]
    cdef u64 blocked[DEEPEST]
    cdef u64 open[DEEPEST]
    cdef u64 relief[DEEPEST]

    cpdef int start(self, state, Rulebook rules)
    cpdef begin_pass(self, int extra_moves, list guide)
    cdef int search(self, i64 until) noexcept nogil
    cdef inline bint _is_full(self) noexcept nogil
    cdef inline int _choose(self) noexcept nogil
    @cython.locals(free=int, empty=int, fewest=int)
    cdef inline void _try(self, int place) noexcept nogil
    @cython.locals(commutes=bint, spare=int, size=int)
    cdef inline void _put_to_sleep(self, int place, u64 sent_home, int free, int empty) noexcept nogil
    cdef void _enter(self, int allowed, int fewest) noexcept nogil
    @cython.locals(alive=int, score=int, place=int, untried=int, refuted=int, end=int, is_alive=int)
    cdef inline bint _list_moves(self, int allowed, int here) noexcept nogil
    cdef inline int _bound_after(self, int index, int allowed, int here) noexcept nogil
    @cython.locals(cards=u64)
    cdef inline void _empty_cells(self) noexcept nogil
    @cython.locals(distance=int)
    cdef inline void _note_if_furthest(self, int fewest) noexcept nogil
    cdef inline void _swap(self, int one, int other) noexcept nogil

cdef int _kind(int target) noexcept nogil
