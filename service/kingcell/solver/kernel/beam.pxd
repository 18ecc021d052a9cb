cdef class Beam(Search):
    cdef Scorer scorer
    cdef Queue now, in_one, in_two
    cdef i64 width, kept
    cdef int to_beat, first_bound, level
    cdef Bound bound
    cdef int batch[MOST_MOVES]
    cdef int kinds[MOST_MOVES]

    cpdef start(self, state, Rulebook rules, Weights weights, i64 width, int to_beat)
    cdef int search(self, i64 until) noexcept nogil
    @cython.locals(score=int)
    cdef inline void _try_best(self) noexcept nogil
    @cython.locals(score=int, fewest=int)
    cdef inline void _expand(self, i64 row, u64 just_moved, int here) noexcept nogil
    @cython.locals(size=int, kinds=u64, movers=u64, change=int, slack=int)
    cdef inline u64 _drop_hopeless_moves(self, int here) noexcept nogil
    @cython.locals(size=int, wasted=int, score=int)
    cdef inline void _offer(self, Queue queue, int kind, i64 row, int fewest) noexcept nogil
