//! This module reads R's serialization format, as `ReadItem` in R's src/main/serialize.c does. It keeps only the data.
//!
//! No library serves: rds2rust loses its place after the pointer in a data.table, and rd-rds refuses ALTREP vectors.

use std::io::BufRead;
use std::rc::Rc;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::budget::{Budget, STRING_BYTES};
use crate::fault::{Fault, Result};

const MOST_DEPTH: usize = 500;
const HAS_ATTRIBUTES: i32 = 1 << 9;
const HAS_TAG: i32 = 1 << 10;
const IS_LATIN_1: i32 = 1 << 14;

/// These are the types of items.
mod kind {
    pub const SYMBOL: i32 = 1;
    pub const PAIR: i32 = 2;
    pub const CLOSURE: i32 = 3;
    pub const ENVIRONMENT: i32 = 4;
    pub const PROMISE: i32 = 5;
    pub const CALL: i32 = 6;
    pub const SPECIAL: i32 = 7;
    pub const BUILTIN: i32 = 8;
    pub const STRING: i32 = 9;
    pub const LOGICALS: i32 = 10;
    pub const INTEGERS: i32 = 13;
    pub const REALS: i32 = 14;
    pub const COMPLEXES: i32 = 15;
    pub const STRINGS: i32 = 16;
    pub const DOTS: i32 = 17;
    pub const LIST: i32 = 19;
    pub const EXPRESSIONS: i32 = 20;
    pub const BYTECODE: i32 = 21;
    pub const POINTER: i32 = 22;
    pub const WEAK_REFERENCE: i32 = 23;
    pub const BYTES: i32 = 24;
    pub const S4: i32 = 25;
    pub const ALTREP: i32 = 238;
    pub const PAIR_WITH_ATTRIBUTES: i32 = 239;
    pub const CALL_WITH_ATTRIBUTES: i32 = 240;
    pub const EMPTY_ENVIRONMENT: i32 = 241;
    pub const BASE_ENVIRONMENT: i32 = 242;
    pub const CODE_REFERENCE: i32 = 243;
    pub const CODE_DEFINITION: i32 = 244;
    pub const PERSISTENT: i32 = 247;
    pub const NAMESPACE: i32 = 249;
    pub const BASE_NAMESPACE: i32 = 250;
    pub const NULL: i32 = 254;
    pub const REFERENCE: i32 = 255;
}

/// Each entry has a tag, which may be empty.
type Pairs = Vec<(Rc<str>, Object)>;

#[derive(Default)]
pub struct Object {
    pub value: Value,
    pub attributes: Pairs,
}

/// NA is NaN among numbers, and empty among strings.
#[derive(Default)]
pub enum Value {
    Logicals(Vec<f64>),
    Numbers(Vec<f64>),
    Strings(Vec<String>),
    List(Vec<Object>),
    Pairs(Pairs),
    Symbol(Rc<str>),
    /// The vector holds complex numbers or bytes, or only its own package can restore it.
    Unreadable,
    /// The object is NULL, a function, an environment or the like.
    #[default]
    NoData,
}

impl Object {
    fn into_pairs(self) -> Pairs {
        if let Value::Pairs(pairs) = self.value { pairs } else { Vec::new() }
    }

    fn symbol(&self) -> Rc<str> {
        if let Value::Symbol(name) = &self.value { Rc::clone(name) } else { Rc::default() }
    }
}

struct Reader<'a> {
    stream: &'a mut dyn BufRead,
    budget: Budget,
    /// A later item may refer to one of these. Only a symbol's name is kept.
    references: Vec<Option<Rc<str>>>,
    encoding: &'static Encoding,
    depth: usize,
}

fn damaged() -> Fault {
    Fault::Damaged("an item is not valid".into())
}

/// Reads the one object of a stream that starts after its mark `X`.
pub fn read(stream: &mut dyn BufRead) -> Result<Object> {
    let budget = Budget::default();
    let mut reader = Reader { stream, budget, references: Vec::new(), encoding: WINDOWS_1252, depth: 0 };
    match [reader.integer()?, reader.integer()?, reader.integer()?] {
        [2, ..] => {}
        [3, ..] => {
            let name = reader.bytes(1)?;
            reader.encoding = Encoding::for_label(&name).unwrap_or(WINDOWS_1252);
        }
        _ => return Err(damaged()),
    }
    reader.item()
}

impl Reader<'_> {
    fn integer(&mut self) -> Result<i32> {
        let mut bytes = [0; 4];
        self.stream.read_exact(&mut bytes)?;
        Ok(i32::from_be_bytes(bytes))
    }

    fn length(&mut self) -> Result<u64> {
        match self.integer()? {
            -1 => Ok(u64::from(self.integer()? as u32) << 32 | u64::from(self.integer()? as u32)),
            length => length.try_into().map_err(|_| damaged()),
        }
    }

    /// Reads a length, and then that many things of this size.
    fn bytes(&mut self, size: usize) -> Result<Vec<u8>> {
        let length = self.length()?;
        self.budget.take(self.stream, length, size)
    }

    /// Reads a length, and then that many things, each of which takes `size` bytes of memory.
    fn each<T>(&mut self, size: usize, one: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let length = self.length()?;
        let length = self.budget.spend(length, size)?;
        let mut all = Vec::with_capacity(length);
        (0..length).try_for_each(|_| one(self).map(|thing| all.push(thing)))?;
        Ok(all)
    }

    fn whole_numbers(&mut self) -> Result<Vec<f64>> {
        let number = |whole: i32| if whole == i32::MIN { f64::NAN } else { whole.into() };
        self.each(8, |reader| reader.integer().map(number))
    }

    fn real(&mut self) -> Result<f64> {
        let mut bytes = [0; 8];
        self.stream.read_exact(&mut bytes)?;
        Ok(f64::from_be_bytes(bytes))
    }

    fn string(&mut self) -> Result<String> {
        let (flags, length) = (self.integer()?, self.integer()?);
        if flags & 0xff != kind::STRING || length < -1 {
            return Err(damaged());
        }
        let bytes = self.budget.take(self.stream, length.max(0) as u64, 1)?;
        let decode =
            |encoding: &'static Encoding, bytes: &[u8]| encoding.decode_without_bom_handling(bytes).0.into();
        Ok(match flags & IS_LATIN_1 {
            0 => String::from_utf8(bytes).unwrap_or_else(|error| decode(self.encoding, error.as_bytes())),
            _ => decode(WINDOWS_1252, &bytes),
        })
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MOST_DEPTH {
            return Err(Fault::past_limit("This file's objects are nested more than 500 levels deep"));
        }
        self.budget.spend(1, size_of::<(Rc<str>, Object)>())?;
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn item(&mut self) -> Result<Object> {
        let flags = self.integer()?;
        self.nested(|reader| reader.item_after(flags))
    }

    fn skip(&mut self, items: usize) -> Result<Value> {
        (0..items).try_for_each(|_| self.item().map(drop)).map(|()| Value::NoData)
    }

    fn item_after(&mut self, flags: i32) -> Result<Object> {
        let bare = |value: Value| Object { value, attributes: Vec::new() };
        let value = match flags & 0xff {
            kind::EMPTY_ENVIRONMENT | kind::BASE_ENVIRONMENT | kind::BASE_NAMESPACE..=kind::NULL => {
                Value::NoData
            }
            kind::REFERENCE => {
                let number = if flags >> 8 == 0 { self.integer()? } else { flags >> 8 };
                let name = self.references.get((number as usize).wrapping_sub(1)).ok_or_else(damaged)?;
                return Ok(bare(name.clone().map_or(Value::NoData, Value::Symbol)));
            }
            kind::SYMBOL => {
                let name: Rc<str> = self.string()?.into();
                self.references.push(Some(Rc::clone(&name)));
                Value::Symbol(name)
            }
            kind::PERSISTENT..=kind::NAMESPACE => {
                self.integer()?;
                self.each(STRING_BYTES, Self::string)?;
                self.references.push(None);
                Value::NoData
            }
            kind::ENVIRONMENT => {
                self.integer()?;
                self.references.push(None);
                return self.skip(4).map(bare);
            }
            kind::PAIR => return Ok(bare(Value::Pairs(self.pairs(flags)?))),
            kind::CALL | kind::CLOSURE | kind::PROMISE | kind::DOTS => {
                return self.pairs(flags).map(|_| Object::default());
            }
            kind::ALTREP => return self.altrep(),
            kind::POINTER | kind::WEAK_REFERENCE => {
                self.references.push(None);
                self.skip(if flags & 0xff == kind::POINTER { 2 } else { 0 })?
            }
            kind::SPECIAL | kind::BUILTIN => self.bytes(1).map(|_| Value::NoData)?,
            kind::BYTES => self.bytes(1).map(|_| Value::Unreadable)?,
            kind::COMPLEXES => self.bytes(16).map(|_| Value::Unreadable)?,
            kind::LOGICALS => Value::Logicals(self.whole_numbers()?),
            kind::INTEGERS => Value::Numbers(self.whole_numbers()?),
            kind::REALS => Value::Numbers(self.each(8, Self::real)?),
            kind::STRINGS => Value::Strings(self.each(STRING_BYTES, Self::string)?),
            kind::LIST => Value::List(self.each(size_of::<Object>(), Self::item)?),
            kind::EXPRESSIONS => self.each(size_of::<Object>(), Self::item).map(|_| Value::NoData)?,
            kind::BYTECODE => self.integer().and_then(|_| self.skip_bytecode()).map(|()| Value::NoData)?,
            kind::S4 => Value::NoData,
            _ => return Err(damaged()),
        };
        let attributes = if flags & HAS_ATTRIBUTES == 0 { Vec::new() } else { self.item()?.into_pairs() };
        Ok(Object { value, attributes })
    }

    /// Reads a linked list in a loop, since it may be longer than the stack is deep. Its last link is dropped.
    fn pairs(&mut self, mut flags: i32) -> Result<Pairs> {
        let mut pairs = Vec::new();
        loop {
            self.skip(usize::from(flags & HAS_ATTRIBUTES != 0))?;
            let tag = if flags & HAS_TAG == 0 { Rc::default() } else { self.item()?.symbol() };
            pairs.push((tag, self.item()?));
            flags = self.integer()?;
            if flags & 0xff != kind::PAIR {
                return self.nested(|reader| reader.item_after(flags)).map(|_| pairs);
            }
        }
    }

    /// Restores a vector from its compact form. R's src/main/altclasses.c defines the states of its own classes.
    fn altrep(&mut self) -> Result<Object> {
        let class = self.item()?.into_pairs().first().map(|(_, class)| class.symbol()).unwrap_or_default();
        let (state, attributes) = (self.item()?, self.item()?.into_pairs());
        let first = |pairs: Pairs| pairs.into_iter().next().map(|(_, first)| first.value).unwrap_or_default();
        let value = match (&*class, state.value) {
            ("compact_intseq" | "compact_realseq", Value::Numbers(state)) => {
                let [length, start, step] = state[..] else { return Err(damaged()) };
                let length = self.budget.spend(length as u64, 8)?;
                Value::Numbers((0..length).map(|index| start + step * index as f64).collect())
            }
            ("deferred_string", Value::Pairs(state)) => {
                let Value::Numbers(numbers) = first(state) else { return Err(damaged()) };
                self.budget.spend(numbers.len() as u64, STRING_BYTES)?;
                let text = |number: &f64| if number.is_nan() { String::new() } else { number.to_string() };
                Value::Strings(numbers.iter().map(text).collect())
            }
            (class, Value::Pairs(state)) if class.starts_with("wrap_") => first(state),
            // The arrow package stores the plain vector.
            (class, vector) if class.starts_with("arrow::array_") => vector,
            _ => Value::Unreadable,
        };
        Ok(Object { value, attributes })
    }

    fn skip_bytecode(&mut self) -> Result<()> {
        self.item()?;
        let constant = |reader: &mut Self| match reader.integer()? {
            kind::BYTECODE => reader.nested(Self::skip_bytecode),
            kind => reader.skip_code(kind),
        };
        self.each(1, constant).map(drop)
    }

    /// Skips a constant of compiled code, in which calls have a form of their own.
    fn skip_code(&mut self, mut kind: i32) -> Result<()> {
        loop {
            match kind {
                kind::CODE_REFERENCE => return self.integer().map(drop),
                kind::CODE_DEFINITION => kind = self.integer().and_then(|_| self.integer())?,
                kind::PAIR | kind::CALL | kind::PAIR_WITH_ATTRIBUTES | kind::CALL_WITH_ATTRIBUTES => {}
                _ => return self.item().map(drop),
            }
            self.skip(if matches!(kind, kind::PAIR | kind::CALL) { 1 } else { 2 })?;
            let first = self.integer()?;
            self.nested(|reader| reader.skip_code(first))?;
            kind = self.integer()?;
        }
    }
}
