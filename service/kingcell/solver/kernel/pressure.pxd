@cython.locals(on_floor=bint, welcome=u64, floors=u64, waits=int, on_moving=int, on_staying=int)
cdef int pressure(Board board, Bound bound, Weights weights) noexcept nogil
