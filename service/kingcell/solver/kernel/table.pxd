@cython.final
cdef class Table:
    cdef u64[::1] rows
    cdef KeySet keys
    cdef readonly i64 capacity
    cdef i64 size

    cdef void clear(self) noexcept nogil
    cdef i64 add(self, Board board, i64 step) noexcept nogil
    cdef bint has(self, Board board) noexcept nogil
    cdef i64 add_as(self, Board alias, Board board, i64 step) noexcept nogil
    cdef void store(self, i64 row, Board board, i64 step) noexcept nogil
    cdef void load(self, i64 row, Board board) noexcept nogil
    cdef i64 step_to(self, i64 row) noexcept nogil
    cdef list path_to(self, i64 row)
