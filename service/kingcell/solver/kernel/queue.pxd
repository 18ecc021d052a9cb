cimport cython
from kingcell.solver.kernel.bits cimport *

@cython.final
cdef class Queue:
    cdef i64[::1] steps
    cdef int[::1] links
    cdef int newest[4096]
    cdef u64 filled[64]
    cdef u64 filled_groups
    cdef i64 capacity, used, spare

    cdef void clear(self) noexcept nogil
    cdef void push(self, int score, i64 step) noexcept nogil
    cdef i64 pop(self) noexcept nogil
