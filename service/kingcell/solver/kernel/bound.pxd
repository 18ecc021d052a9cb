@cython.final
cdef class Bound:
    cdef Deadlocks deadlocks
    cdef u64 first_waiting[CARDS]
    cdef u64 first_blocking, blocking, links, cuts, candidates
    cdef int most_links

    @cython.locals(card=int, link=int, beneath=u64)
    cdef int prepare(self, Board board) noexcept nogil
    cdef int measure(self, Board board) noexcept nogil
    cdef inline u64 bound_lowering_cards(self, int slack) noexcept nogil
    @cython.locals(fewest=int, waiting=u64)
    cdef inline int after(self, Board board, int head, int target, u64 parked,
                          int most) noexcept nogil
    @cython.locals(base=int, waiting=u64)
    cdef inline u64 _read_links(self, Board board) noexcept nogil
    @cython.locals(stays=bint)
    cdef inline u64 _waiting_on(self, Board board, int base) noexcept nogil

cdef bint _may_deadlock(int link, u64 waiting) noexcept nogil
