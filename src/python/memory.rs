//! The first touch of each small page took a third of a report's time. So large lists ask Linux for huge pages, as NumPy's do.

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 1 << 21;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= 2 * HUGE_PAGE - (1 << 18) && !block.is_null() {
        let skipped = block.align_offset(HUGE_PAGE);
        // SAFETY: The range lies within the block, and the advice changes none of its content.
        unsafe {
            libc::madvise(
                block.add(skipped).cast(),
                (size - skipped) / HUGE_PAGE * HUGE_PAGE,
                libc::MADV_HUGEPAGE,
            )
        };
    }
    block
}

// SAFETY: Each method passes its arguments on to the system's allocator, and returns its result.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
