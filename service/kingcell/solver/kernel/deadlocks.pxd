@cython.final
cdef class Deadlocks:
    cdef u64[::1] cache
    cdef i64 entries, work, give_up_at, clock_checked_at
    cdef u64 waiting[PLACES]
    cdef u64 waits_for[PLACES]
    cdef u64 key_cards[CARDS]
    cdef u64 layers[CARDS]
    cdef u64 changed, key_low, key_high, key_built, candidates

    cdef void prepare(self, u64 links) noexcept nogil
    cdef inline bint time_to_check_clock(self) noexcept nogil
    cdef inline void allow_more_work(self) noexcept nogil
    cdef inline bint has_given_up(self) noexcept nogil
    @cython.locals(cards=u64, at=i64)
    cdef u64 fewest_cuts(self, u64 links) noexcept nogil
    cdef u64 add_link(self, u64 links, u64 cuts, int link, u64 waiting) noexcept nogil
    cdef inline u64 _add_changed_link(self, u64 links) noexcept nogil
    @cython.locals(depth=int, cycle=u64, rest=u64)
    cdef inline u64 _shortest_cycle(self, u64 links, int link, u64 waiting) noexcept nogil
    @cython.locals(candidates=u64, suit=int)
    cdef u64 _branch_on_suits(self, u64 links) noexcept nogil
    @cython.locals(free=u64, suit=int)
    cdef inline u64 _free(self, u64 links) noexcept nogil
