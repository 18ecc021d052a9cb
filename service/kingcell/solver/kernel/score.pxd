@cython.final
cdef class Weights:
    cdef public u64 focus_cards
    cdef public int focus
    cdef public int move, in_play, loose, loose_over, loose_king, blocking, far_over
    cdef public int on_needed, on_urgent
    cdef public int used_cell, used_column, no_cell, one_cell, no_column, held_distant, held_king
    cdef public int unsafe_home, in_suit, uncovers_needed, uncovers_urgent, uncovers_movable
    cdef public int uncovers_base, nears_needed, crowd, shuffle, bound
    cdef public int digresses, parked_early
    cdef public int deadlock, homeless, homeless_cut, ready_to_move, blocking_king, built_on_blocking
    cdef public int built_on_open, floor_king, floor_other, held_waits

@cython.final
cdef class Scorer:
    cdef Features features
    cdef Weights weights
    cdef int offset
    cdef int scored[MOST_MOVES]
    cdef int pickup_scores[CARDS]

    cdef prepare(self, Board board, Weights weights)
    cdef int score(self, Board board) noexcept nogil
    cdef void score_moves(self, Board board, int base, int shuffle_cost) noexcept nogil
    cdef inline int _burden(self, u64 cards) noexcept nogil
    cdef inline int _building(self, u64 run, int top) noexcept nogil
    cdef inline int _uncovering(self, Board board, int card, u64 waiting) noexcept nogil
    cdef inline int _held(self, u64 cards) noexcept nogil
    cdef inline int _cells_cost(self, int free) noexcept nogil
    cdef inline int _columns_cost(self, int empty) noexcept nogil
