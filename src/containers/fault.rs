//! This module tells a damaged file from a sound one that cannot be read.

use std::any::Any;

use serde::Serialize;

pub type Result<T> = std::result::Result<T, Fault>;

pub enum Fault {
    Refused(Refusal),
    /// The text is a library's own, so the page only searches it for a known cause.
    Damaged(String),
    /// The output failed with this value.
    Thrown(Box<dyn Any>),
}

#[derive(Serialize)]
pub struct Refusal {
    pub message: String,
    pub advice: String,
}

impl Fault {
    pub fn refused(message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self::Refused(Refusal { message: message.into(), advice: advice.into() })
    }

    pub fn ends_early() -> Self {
        Self::Damaged("it ends too early".into())
    }

    pub fn password(what: &str) -> Self {
        let message = format!("This {what} is protected by a password.");
        Self::refused(message, "Save a copy without a password, and open that.")
    }

    pub fn past_limit(what: &str) -> Self {
        Self::refused(format!("{what}, which is the limit."), "Save the label and the scores as CSV.")
    }

    pub fn other_format(what: &str) -> Self {
        let message = format!("This file is {what}, a format that cannot be read here.");
        Self::refused(message, "Save the labels and scores as .xlsx or CSV, and open that.")
    }
}

macro_rules! means_damage {
    ($($error:ty),*) => {$(
        impl From<$error> for Fault {
            fn from(error: $error) -> Self {
                Self::Damaged(error.to_string())
            }
        }
    )*};
}

means_damage!(zip::result::ZipError, quick_xml::Error);
means_damage!(calamine::XlsxError, calamine::XlsError, calamine::OdsError);

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::UnexpectedEof => Self::ends_early(),
            _ => Self::Damaged(error.to_string()),
        }
    }
}
