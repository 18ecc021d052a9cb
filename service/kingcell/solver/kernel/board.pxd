cimport cython
from kingcell.solver.kernel.bits cimport *
from kingcell.solver.kernel.rulebook cimport Rulebook

@cython.final
cdef class Board:
    cdef Rulebook rules
    cdef u8 under[56]
    cdef u64 tops, cells, home
    cdef int moves[320]
    cdef u64 runs[320]
    cdef int move_count

    @cython.locals(card=int, below=int, height=int, column=tuple)
    cdef set_up(self, state, Rulebook rules)
    cdef inline u64 needed(self) noexcept nogil
    cdef inline bint is_safe(self, int card) noexcept nogil
    cdef inline void play(self, int head, int top, int target) noexcept nogil
    cdef inline int next_safe(self) noexcept nogil
    cdef u64 advance(self, i64 step) noexcept nogil
    cdef inline bint autoplay(self) noexcept nogil
    cdef void list_moves(self, u64 resting) noexcept nogil
    cdef inline u64 _take_backs(self) noexcept nogil
    cdef inline void _add_singles(self, u64 cards, int target) noexcept nogil
    cdef inline void _add(self, u64 run, int move) noexcept nogil
