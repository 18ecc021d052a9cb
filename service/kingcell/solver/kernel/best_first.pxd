cdef class BestFirst(Search):
    cdef Scorer scorer
    cdef Queue queue
    cdef int visits[4096]
    cdef int best_score
    cdef i64 best_row
    cdef readonly int fewest_moves

    cpdef start(self, state, Rulebook rules, Weights weights)
    cdef int search(self, i64 until) noexcept nogil
    cdef inline void _expand(self, i64 row, int depth, u64 just_moved) noexcept nogil
