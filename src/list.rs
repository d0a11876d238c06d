//! One macro turns a list of modules into an enum, so that a new metric takes one line.

/// Each entry names a variant and the module that holds its `DEFINITION`. The variant dereferences to that.
macro_rules! definitions {
    ($name:ident: $definition:ty { $($variant:ident: $module:ident,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The compiler sees which definition each call gets, so it can inline the definition's functions.
            #[inline(always)]
            #[allow(dead_code, reason = "not every list needs this speed")]
            fn map_all<T>(visit: impl Fn(&$definition) -> T) -> [T; Self::ALL.len()] {
                [$(visit(&$module::DEFINITION),)*]
            }

            /// The id is the module's name. It names JSON fields and CSV columns.
            pub fn id(self) -> &'static str {
                match self { $(Self::$variant => stringify!($module),)* }
            }
        }

        impl std::ops::Deref for $name {
            type Target = $definition;

            fn deref(&self) -> &$definition {
                match self { $(Self::$variant => &$module::DEFINITION,)* }
            }
        }
    };
}

pub(crate) use definitions;
