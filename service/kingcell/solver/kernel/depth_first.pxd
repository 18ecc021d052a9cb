cdef class DepthFirst(Search):
    cdef object state
    cdef list opening
    cdef KeySet seen
    cdef u8[::1] needs
    cdef Bound bound
    cdef CompoundMoves compound
    cdef int moves[PILED_MOVES]
    cdef u64 parked[PILED_MOVES]
    cdef int first[DEEPEST]
    cdef int untried[DEEPEST]
    cdef int allowed[DEEPEST]
    cdef i64 number[DEEPEST]
    cdef u64 asleep[8]
    cdef int depth

    cpdef int start(self, state, Rulebook rules)
    @cython.locals(step=i64)
    cpdef begin_pass(self, int extra_moves, list opening)
    cdef int search(self, i64 until) noexcept nogil
    cdef inline bint _is_full(self) noexcept nogil
    cdef inline int _choose(self) noexcept nogil
    @cython.locals(free=int, empty=int)
    cdef inline void _try(self, int place) noexcept nogil
    @cython.locals(commutes=bint, cells=int, columns=int)
    cdef inline void _put_to_sleep(self, int place, u64 sent_home, int free, int empty) noexcept nogil
    cdef inline u64 _touches(self, int place) noexcept nogil
    cdef void _enter(self, int allowed) noexcept nogil
    @cython.locals(fewest=int, order=int, place=int, untried=int)
    cdef inline int _list_moves(self, int first, int allowed) noexcept nogil
    @cython.locals(taken_back=int)
    cdef inline int _cost(self, int move, u64 parked) noexcept nogil
    cdef inline void _swap(self, int one, int other) noexcept nogil

cdef int _kind(int target) noexcept nogil
