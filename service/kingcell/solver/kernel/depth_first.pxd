cdef class DepthFirst(Search):
    cdef object state
    cdef KeySet seen
    cdef u8[::1] needs
    cdef Bound bound
    cdef CompoundMoves compound
    cdef MoveOrder order
    cdef int moves[MOVE_STACK_SIZE]
    cdef u64 parked[MOVE_STACK_SIZE]
    cdef int first[MAX_DEPTH]
    cdef int untried[MAX_DEPTH]
    cdef int allowed[MAX_DEPTH]
    cdef i64 number[MAX_DEPTH]
    cdef u64 asleep[8]
    cdef int depth
    cdef i64 tried
    cdef bint won
    cdef int furthest[MAX_DEPTH]
    cdef int furthest_depth
    cdef readonly int least_distance
    cdef short fewest[MOVE_STACK_SIZE]
    cdef short cells_used[MOVE_STACK_SIZE]
    cdef u64 touches[MOVE_STACK_SIZE]
    cdef int outcome[MOST_MOVES]

    cpdef int start(self, state, Rulebook rules)
    cpdef begin_pass(self, int extra_moves, list guide)
    cdef int search(self, i64 until) noexcept nogil
    cdef inline bint _is_full(self) noexcept nogil
    cdef inline int _choose(self) noexcept nogil
    @cython.locals(free=int, empty=int, fewest=int)
    cdef inline void _try(self, int place) noexcept nogil
    @cython.locals(commutes=bint, spare=int, size=int)
    cdef inline void _put_to_sleep(self, int place, u64 sent_home, int free, int empty) noexcept nogil
    cdef void _enter(self, int allowed) noexcept nogil
    @cython.locals(alive=int, score=int, place=int, untried=int, refuted=int, end=int, is_alive=int)
    cdef inline bint _list_moves(self, int allowed, int here) noexcept nogil
    cdef inline int _bound_after(self, int index, int allowed, int here) noexcept nogil
    @cython.locals(cards=u64)
    cdef inline void _empty_cells(self) noexcept nogil
    @cython.locals(distance=int)
    cdef inline void _note_if_furthest(self, int fewest) noexcept nogil
    cdef inline void _swap(self, int one, int other) noexcept nogil

cdef int _kind(int target) noexcept nogil
