cdef tuple _PILES
cdef int _PILE_COUNT, _FIRST_CELL, _FIRST_FOUNDATION
cdef list _NOTATIONS, _SINGLES, _SIZES
cdef object _new_tuple
cdef tuple _NAMES

@cython.final
cdef class MoveWriter:
    cdef Board board
    cdef int pile[CARDS]
    cdef u64 in_use

    @cython.locals(step=i64)
    cpdef tuple write(self, state, Rulebook rules, list steps, bint autoplay)
    @cython.locals(card=int, pile=int, column=tuple)
    cdef _set_up(self, state, Rulebook rules)
    @cython.locals(cover=u64)
    cdef _uncover(self, int card, list moves)
    cdef _autoplay(self, list moves)
    cdef _play(self, int head, int top, int target)
    cdef int _pile_for(self, int card, int target) noexcept
    cdef _single(self, int card, int source, int destination)
    cdef _run(self, int head, int top, int source, int destination, bint to_floor)

cdef _new_move(int source, int destination, tuple names, bint to_floor)
