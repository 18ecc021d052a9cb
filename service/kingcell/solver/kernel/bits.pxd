# The C version of bits.py, which is never compiled. The two files must define the same things.

cimport cython
from libc.stdint cimport int64_t as i64, uint8_t as u8, uint32_t as u32, uint64_t as u64
from libc.string cimport memcpy

cdef enum:
    CARDS = 52
    FLOOR = CARDS
    CELL = CARDS + 1
    HOME = CARDS + 2
    PLACES = CARDS + 3
    POSITION_WORDS = (CARDS + 7) >> 3
    ROW_WORDS = POSITION_WORDS + 5
    SCORES = 1 << 12
    MAX_DEPTH = 256
    MOST_WORK = 100000
    TRIES_PER_POSITION = 3

    PAUSED = 0
    FOUND = 1
    EXHAUSTED = 2
    OUT_OF_MEMORY = 3

    NONE = -1
    MOST_MOVES = 6 * CARDS + 4
    MOVE_STACK_SIZE = 64 * MAX_DEPTH

cdef extern from *:
    """
    #if defined(_MSC_VER) && !defined(__clang__)
    #include <intrin.h>
    static __inline int kc_lowest(unsigned __int64 word) {
        unsigned long index;
        _BitScanForward64(&index, word);
        return (int)index;
    }
    static __inline int kc_leading_zeros(unsigned __int64 word) {
        unsigned long index;
        _BitScanReverse64(&index, word);
        return 63 - (int)index;
    }
    #ifdef _M_ARM64
    #define kc_count(word) ((int)_CountOneBits64(word))
    #else
    #define kc_count(word) ((int)__popcnt64(word))
    #endif
    #define kc_prefetch(word) ((void)0)
    #else
    #define kc_prefetch(word) __builtin_prefetch(&(word))
    #define kc_lowest __builtin_ctzll
    #define kc_leading_zeros __builtin_clzll
    /* Some x86-64 processors lack POPCNT, and would die of it. The others are much faster for it. */
    static inline int kc_count(unsigned long long word) {
    #if defined(__x86_64__) && !defined(__POPCNT__)
        if (__builtin_expect(!!__builtin_cpu_supports("popcnt"), 1)) {
            __asm__ volatile("popcnt %0, %0" : "+r"(word) : : "cc");
            return (int)word;
        }
    #endif
        return __builtin_popcountll(word);
    }
    #endif
    """
    const u64 DECK "0xFFFFFFFFFFFFFULL"
    const u64 ACES "0xFULL"
    const u64 KINGS "0xF000000000000ULL"
    const u64 CLUBS "0x1111111111111ULL"
    int count "kc_count"(u64 cards) noexcept nogil
    void prefetch "kc_prefetch"(u32 word) noexcept nogil
    int lowest "kc_lowest"(u64 cards) noexcept nogil
    int leading_zeros "kc_leading_zeros"(u64 cards) noexcept nogil

cdef inline u64 bit(int card) noexcept nogil:
    return <u64>1 << card

cdef inline int highest(u64 cards) noexcept nogil:
    return 63 - leading_zeros(cards)

cdef inline int when(u64 condition, int amount) noexcept nogil:
    return amount & -<int>(condition != 0)

cdef inline u64 only_if(u64 condition, u64 cards) noexcept nogil:
    return cards & -<u64>(condition != 0)

cdef inline u64 mix(u64 digest, u64 word) noexcept nogil:
    return (digest >> 29 ^ digest ^ word) * 0x9E3779B97F4A7C15ULL

cdef inline u64 hash_of(u64 low, u64 high, u64 built) noexcept nogil:
    return mix(mix(mix(0, low), high), built)

cdef inline u64 higher_in_suit(u64 cards) noexcept nogil:
    cards = cards << 4 | cards << 8
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & DECK

cdef inline u64 upward_in_suit(int card) noexcept nogil:
    return CLUBS << card & DECK

cdef inline u64 get_word(u8* row, int index) noexcept nogil:
    cdef u64 word
    memcpy(&word, row + 8 * index, 8)
    return word

cdef inline void set_word(u8* row, int index, u64 word) noexcept nogil:
    memcpy(row + 8 * index, &word, 8)

cdef inline int new_move(int head, int top, int target) noexcept nogil:
    return head << 12 | top << 6 | target

cdef inline int new_scored(int score, int move) noexcept nogil:
    return min(max(score, 0), SCORES - 1) << 18 | move

cdef inline int score_of(int scored) noexcept nogil:
    return scored >> 18

cdef inline int move_of(int scored) noexcept nogil:
    return scored & 0x3FFFF

cdef inline i64 new_step(i64 parent, i64 depth, int move) noexcept nogil:
    return parent << 32 | min(depth, 0x3FFF) << 18 | move

cdef inline i64 parent_of(i64 step) noexcept nogil:
    return step >> 32

cdef inline int depth_of(i64 step) noexcept nogil:
    return step >> 18 & 0x3FFF

cdef inline int head_of(i64 step) noexcept nogil:
    return step >> 12 & 63

cdef inline int top_of(i64 step) noexcept nogil:
    return step >> 6 & 63

cdef inline int target_of(i64 step) noexcept nogil:
    return step & 63
