@cython.final
cdef class Bound:
    cdef Deadlocks deadlocks
    cdef u64 beneath[PLACES]
    cdef u64 waiting[PLACES]
    cdef u64 blocked, open, relief, first_blocked, first_open, first_relief
    cdef int in_deadlocks

    @cython.locals(card=int)
    cdef int prepare(self, Board board) noexcept nogil
    cdef int measure(self, Board board) noexcept nogil
    cdef void update(self, Board board, u64 moved, u64 tops, int bound) noexcept nogil
    cdef inline u64 helpful(self) noexcept nogil
    @cython.locals(estimate=int, source=int)
    cdef inline int after(self, Board board, u64 run, int head, int target, u64 parked,
                          int most) noexcept nogil
    @cython.locals(buried=u64)
    cdef inline void _sort_runs(self, Board board) noexcept nogil
    cdef inline int _sort_run(self, Board board, int top) noexcept nogil
    cdef inline u64 _counted(self, Board board, u64 blocking) noexcept nogil
