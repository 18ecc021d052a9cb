@cython.final
cdef class Trial:
    cdef Table table
    cdef Board board
    cdef Evaluator evaluator
    cdef i64[::1] heap
    cdef i64 queued, seed
    cdef int noise, cells
    cdef readonly int positions

    cpdef int run(self, state, Rulebook rules, Costs costs, i64 seed, int noise, int spare_cells,
                  int most, bint backtracks)
    cdef void _play(self, int most, bint backtracks) noexcept nogil
    @cython.locals(key=i64)
    cdef bint _step(self) noexcept nogil
    @cython.locals(here=int, cost=i64, key=i64, free_cells=int)
    cdef void _queue_moves(self, i64 row) noexcept nogil
    @cython.locals(mixed=i64)
    cdef inline int _random(self, i64 key) noexcept nogil
    @cython.locals(place=i64)
    cdef inline void _push(self, i64 key) noexcept nogil
    @cython.locals(place=i64, child=i64)
    cdef inline i64 _pop(self) noexcept nogil
