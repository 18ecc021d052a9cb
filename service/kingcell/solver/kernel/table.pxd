cimport cython
from kingcell.solver.kernel.bits cimport *
from kingcell.solver.kernel.board cimport Board

@cython.final
cdef class Table:
    cdef u64[::1] rows
    cdef u32[::1] slots
    cdef i64 capacity, size
    cdef int bits, most_bits

    cdef void clear(self) noexcept nogil
    cdef i64 add(self, Board board, i64 step) noexcept nogil
    cdef void load(self, i64 row, Board board) noexcept nogil
    cdef list path_to(self, i64 row)
    cdef inline bint _enter(self, i64 row) noexcept nogil
    cdef inline bint _same(self, i64 row, i64 other) noexcept nogil
    cdef void _resize(self, int bits) noexcept nogil
