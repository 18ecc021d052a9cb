cimport cython
from kingcell.solver.kernel.bits cimport u64

@cython.final
cdef class Rulebook:
    cdef int columns, cells
    cdef bint take_back, runs_move
    cdef u64 starters
    cdef u64 bases[52]
    cdef u64 accepts[55]
    cdef u64 twins[52]
    cdef int longest_run[55]
    cdef u64 safe_after[52]
    cdef u64 also_safe_after[52]
