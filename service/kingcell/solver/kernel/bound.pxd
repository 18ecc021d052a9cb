@cython.final
cdef class Bound:
    cdef Deadlocks deadlocks
    cdef u64 beneath[CARDS]
    cdef u64 waiting[CARDS]
    cdef u64 must_move, open, first_must_move, first_open

    @cython.locals(card=int)
    cdef void prepare(self, Board board) noexcept nogil
    @cython.locals(buried=u64)
    cdef void measure(self, Board board) noexcept nogil
    cdef int here(self, Board board) noexcept nogil
    cdef int after(self, Board board, u64 run, int head, int target, u64 parked) noexcept nogil
    cdef inline int _sort_run(self, Board board, int card, u64 added) noexcept nogil
    cdef inline int _total(self, u64 low, u64 high, u64 built) noexcept nogil
