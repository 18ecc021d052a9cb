@cython.final
cdef class Deadlocks:
    cdef i64 entries, most_entries, work
    cdef u64[::1] by_heads, by_key
    cdef u64 card_waits_for[CARDS]
    cdef u64 run_waits_for[CARDS]
    cdef u64 rivals[CARDS]
    cdef int run_of[CARDS]
    cdef u64 widened

    cdef inline bint is_tired(self) noexcept nogil
    cdef void clear(self, int runs) noexcept nogil
    cdef void add_run(self, int head, u64 waiting) noexcept nogil
    cdef int fewest_runs(self, u64 low, u64 high, u64 built) noexcept nogil
    cdef u64 _read_runs(self, u64 low, u64 high, u64 built) noexcept nogil
    cdef bint _suffice(self, u64 runs, int moved) noexcept nogil
    cdef inline int _fewest_by_heads(self, u64 runs) noexcept nogil
    @cython.locals(fewest=int, first=int, busiest=int, run=int, waiting=u64, awaited=u64)
    cdef int _search_by_heads(self, u64 runs) noexcept nogil

cdef u64 _with_answer(u64 cards, u64 answer) noexcept nogil
@cython.locals(before=u64, waiting=u64, awaited=u64)
cdef u64 _entangled(u64 runs, u64* waits_for) noexcept nogil
@cython.locals(seen=u64, cycle=u64)
cdef u64 _cycle(u64 runs, u64* waits_for, u64 preferred) noexcept nogil
cdef u64 _pair(u64 some, u64 runs, u64* waits_for) noexcept nogil
