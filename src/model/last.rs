//! This cache keeps the value for the key that was last asked for.

use std::cell::RefCell;
use std::rc::Rc;

pub struct Last<Key, T>(RefCell<Option<(Key, Rc<T>)>>);

impl<Key, T> Default for Last<Key, T> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<Key: PartialEq, T> Last<Key, T> {
    pub fn get(&self, key: Key, make: impl FnOnce() -> T) -> Rc<T> {
        let mut last = self.0.borrow_mut();
        last.take_if(|(known, _)| *known != key);
        Rc::clone(&last.get_or_insert_with(|| (key, make().into())).1)
    }
}
