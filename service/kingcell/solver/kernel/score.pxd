cimport cython
from kingcell.solver.kernel.bits cimport *
from kingcell.solver.kernel.board cimport Board

@cython.final
cdef class Weights:
    cdef public int move, in_play, crowd, crowd_log
    cdef public int loose, blocking, stranded, over, loose_over, far_over, loose_king
    cdef public int on_needed, on_urgent, on_soon, uncovers_needed, uncovers_urgent
    cdef public int held_distant, held_king, cell, no_cell, one_cell, column, no_column, no_room

@cython.final
cdef class Scorer:
    cdef Weights weights
    cdef int scores[320]
    cdef u64 later_in_suit[52]
    cdef u64 higher[52]
    cdef u64 would_block[55]
    cdef u64 would_be_over[55]
    cdef int toll_per_card[55]
    cdef int toll[55]
    cdef int strand_toll[55]
    cdef u64 columns[52]
    cdef u64 needed, urgent, soon, distant
    cdef u64 loose, blocking, stranded, over, far_over, on_needed, on_urgent, on_soon

    cdef void survey(self, Board board) noexcept nogil
    cdef int fewest_moves(self, Board board) noexcept nogil
    cdef int rate_moves(self, Board board, int offset) noexcept nogil
    cdef inline u64 _heads(self, Board board, u64 cards) noexcept nogil
    cdef inline int _burden(self, u64 cards) noexcept nogil
    cdef inline int _held(self, u64 cards) noexcept nogil
    cdef inline int _cramp(self, int free_cells, int empty_columns) noexcept nogil
    cdef inline void _price_columns(self, Board board) noexcept nogil
    cdef inline int _landing(self, u64 run, int target) noexcept nogil
