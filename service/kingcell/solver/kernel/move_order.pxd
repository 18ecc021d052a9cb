@cython.final
cdef class MoveOrder:
    cdef int turn[CARDS * PLACES]

    @cython.locals(turn=int, index=int, step=i64)
    cdef follow(self, list guide)
    @cython.locals(source=int, wasted=int)
    cdef inline int score(self, Board board, int move, u64 parked, int change) noexcept nogil
