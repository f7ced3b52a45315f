"""A block of zeros for a tree or a transposition table. The system provides each page at its first use."""

from posix.mman cimport MAP_ANON, MAP_FAILED, MAP_PRIVATE, PROT_READ, PROT_WRITE, mmap, munmap


cdef extern from *:
    """
    #include <sys/mman.h>
    #ifdef MADV_HUGEPAGE
    #define hx_use_huge_pages(start, size) madvise(start, size, MADV_HUGEPAGE)
    #else
    #define hx_use_huge_pages(start, size)
    #endif
    """
    void use_huge_pages "hx_use_huge_pages"(void* start, size_t size)

cdef size_t HUGE_PAGE = 1 << 21


cdef class Memory:
    def __cinit__(self, size_t size, bint scattered):
        """Memory that is read in a `scattered` order is much faster in huge pages."""
        self.lines = max(size // 64, <size_t>1)
        self.size = self.lines * 64
        cdef void* mapping = mmap(
            NULL, self.size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0
        )
        if mapping == MAP_FAILED:
            raise MemoryError
        self.mapping = mapping
        self.words = <uint64_t*>((<size_t>mapping + HUGE_PAGE - 1) & ~(HUGE_PAGE - 1))
        if scattered:
            use_huge_pages(self.words, self.size)

    def release(self):
        """Gives the memory back for good, though an idle kernel may still refer to this."""
        if self.mapping:
            munmap(self.mapping, self.size + HUGE_PAGE)
        self.mapping, self.words = NULL, NULL

    def __dealloc__(self):
        if self.mapping:
            munmap(self.mapping, self.size + HUGE_PAGE)
