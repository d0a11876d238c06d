//! Each growth of wasm's memory can cost a full garbage collection, so the heap should grow in few steps.

/// Grows the heap, if it can, until this many bytes are free. Memory that is never written to costs nothing.
pub fn make_room(bytes: usize) {
    if cfg!(target_arch = "wasm32") {
        let mut room = Vec::<u8>::new();
        _ = room.try_reserve_exact(bytes);
        std::hint::black_box(room);
    }
}
