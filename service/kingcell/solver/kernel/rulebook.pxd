cdef dict NUMBERS

@cython.final
cdef class Rulebook:
    cdef int columns, cells
    cdef bint take_back, runs_move
    cdef u64 starters
    cdef u64 bases[CARDS]
    cdef u64 accepts[PLACES]
    cdef u64 twins[CARDS]
    cdef const u8[::1] longest_runs
    cdef u64 safe_after[CARDS]
    cdef u64 also_safe_after[CARDS]

    cdef int longest_run(self, int free_cells, int empty_columns) noexcept nogil
