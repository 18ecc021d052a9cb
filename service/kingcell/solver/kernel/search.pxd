cdef class Search:
    cdef Table table
    cdef Board board
    cdef readonly i64 searched

    cpdef int run(self, i64 positions)
    cdef begin(self, state, Rulebook rules)
    cdef int search(self, i64 until) noexcept nogil
