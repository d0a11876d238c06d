//! One macro turns a list of files into an enum, so that a new metric or chart takes one line.

/// Each entry names a variant and the file that holds its `DEFINITION`. The variant dereferences to that.
/// The viewer leaves out the entries of a second list.
macro_rules! definitions {
    ($name:ident: $definition:ty { $($variant:ident: $file:ident,)* } { $($later:ident: $later_file:ident,)* }) => {
        crate::list::definitions!($name: $definition { $($variant: $file,)* $(#[cfg(feature = "full")] $later: $later_file,)* });
    };
    ($name:ident: $definition:ty { $($(#[$condition:meta])* $variant:ident: $file:ident,)* }) => {
        $($(#[$condition])* mod $file;)*

        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($(#[$condition])* $variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$($(#[$condition])* Self::$variant,)*];

            /// The compiler sees which definition each call gets, so it can inline the definition's functions.
            #[inline(always)]
            #[allow(dead_code, reason = "not every list needs this speed")]
            fn map_all<T>(visit: impl Fn(&$definition) -> T) -> [T; Self::ALL.len()] {
                [$($(#[$condition])* visit(&$file::DEFINITION),)*]
            }

            /// The id is the file's name. It names JSON fields, CSV columns and figures.
            pub fn id(self) -> &'static str {
                match self { $($(#[$condition])* Self::$variant => stringify!($file),)* }
            }
        }

        impl std::ops::Deref for $name {
            type Target = $definition;

            fn deref(&self) -> &$definition {
                match self { $($(#[$condition])* Self::$variant => &$file::DEFINITION,)* }
            }
        }
    };
}

pub(crate) use definitions;
