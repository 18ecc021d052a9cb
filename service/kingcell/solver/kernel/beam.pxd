cdef class Beam(Search):
    cdef Scorer scorer
    cdef Queue now, in_one, in_two
    cdef i64 width, kept
    cdef int to_beat, least, level
    cdef Bound bound

    cpdef start(self, state, Rulebook rules, Weights weights, i64 width, int to_beat)
    cdef int search(self, i64 until) noexcept nogil
    cdef inline void _expand(self, i64 row, u64 just_moved) noexcept nogil
    @cython.locals(kept=int)
    cdef inline void _offer(self, Queue queue, int cost, i64 row, int start, int end) noexcept nogil
