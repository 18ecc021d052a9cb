@cython.final
cdef class Costs:
    cdef public int in_play, loose, over_lower, over_own_suit, over_next, over_low
    cdef public int used_cell, last_cell, used_column, revisit, stalling
    cdef public int to_home, to_cell, to_column, king_to_column, from_cell, from_home, rearranging
    cdef public int uncovers_next, uncovers_movable, uncovers_base

@cython.final
cdef class Evaluator:
    cdef Costs costs
    cdef u64 stack[PLACES]
    cdef u64 higher[PLACES]
    cdef u64 higher_in_suit[PLACES]
    cdef int stack_cost[PLACES]
    cdef int base_of[CARDS]
    cdef int cover_cost[CARDS]
    cdef u64 needed
    cdef int free_cells, revisits
    cdef int visits[1021]

    @cython.locals(plateau=int)
    cdef void prepare(self, Board board) noexcept nogil
    @cython.locals(one_suit=u64)
    cdef void _study(self, Board board, int card) noexcept nogil
    @cython.locals(cost=int, head=int, base=int, cover=int, card=int, weight=int, stacked=u64)
    cdef int position_cost(self, Board board, int free_cells) noexcept nogil
    @cython.locals(cost=int, source=int)
    cdef int move_cost(self, Board board, int head, int top, int target) noexcept nogil
    cdef inline bint _digs(self, Board board, int head, int top, int target) noexcept nogil
    cdef inline int _run_cost(self, u64 run, int base) noexcept nogil
    cdef inline int _cells_cost(self, int free) noexcept nogil
