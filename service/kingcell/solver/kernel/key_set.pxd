@cython.final
cdef class KeySet:
    cdef u64[::1] keys
    cdef u32[::1] slots
    cdef i64 capacity, size, slots_used

    cdef void clear(self) noexcept nogil
    cdef inline void prefetch(self, u64 low, u64 high, u64 built) noexcept nogil
    @cython.locals(entry=i64)
    cdef i64 find(self, u64 low, u64 high, u64 built) noexcept nogil
    cdef i64 add(self, u64 low, u64 high, u64 built) noexcept nogil
    @cython.locals(slot=i64, at=i64)
    cdef inline i64 _slot(self, u64 low, u64 high, u64 built) noexcept nogil
    @cython.locals(slot=i64, at=i64)
    cdef void _resize(self, i64 slots) noexcept nogil
