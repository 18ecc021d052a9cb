@cython.final
cdef class Features:
    cdef u64 stack[CARDS + 1]
    cdef u64 later_in_suit[CARDS + 1]
    cdef u64 far_higher[CARDS + 1]
    cdef int origin[CARDS + 1]
    cdef u64 columns[CARDS + 1]
    cdef int anchor[CARDS]
    cdef u64 first_loose, first_loose_over, first_blocking_runs, first_blocking, first_far_over
    cdef u64 loose, loose_over, blocking_runs, blocking, far_over
    cdef u64 needed, urgent, distant, on_needed, on_urgent

    cdef void prepare(self, Board board) noexcept nogil
    cdef inline void _prepare_column(self, Board board, int top) noexcept nogil
    cdef void measure(self, Board board) noexcept nogil
    cdef int fewest_moves(self, Board board) noexcept nogil
    cdef inline u64 _above(self, u64 cards) noexcept nogil
