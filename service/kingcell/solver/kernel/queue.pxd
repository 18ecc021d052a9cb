@cython.final
cdef class Queue:
    cdef int[::1] words
    cdef i64 used
    cdef int newest[SCORES]
    cdef u64 filled[SCORES >> 6]
    cdef u64 filled_groups

    cdef void clear(self) noexcept nogil
    cdef bint is_full(self) noexcept nogil
    cdef void push(self, int* scored, int size, i64 row, int depth) noexcept nogil
    cdef inline int best_score(self) noexcept nogil
    cdef i64 pop(self) noexcept nogil
    cdef inline void _enlist(self, i64 batch) noexcept nogil
