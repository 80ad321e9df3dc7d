//! A mistake in `door.json`, and where it stands.

use std::ops::Range;
use std::path::Path;

use crate::error::{Code, Error, Place};
use crate::files;

#[derive(Debug, Clone)]
pub struct Problem {
    pub kind: ProblemKind,
    /// Such as `routes[0].path`; empty for the file as a whole.
    pub key: String,
    pub span: Range<usize>,
    pub message: String,
    pub fix: String,
    /// The name that an unknown key is most likely a slip for.
    pub meant: Option<String>,
}

impl Problem {
    /// Whether the door refuses to start.
    pub fn is_fatal(&self) -> bool {
        match self.kind {
            ProblemKind::RepeatedKey => false,
            ProblemKind::UnknownKey => self.key.starts_with("behaviour."),
            _ => true,
        }
    }

    pub(super) fn to_error(&self, path: &Path, text: &str) -> Error {
        Error::new(Code::ConfigInvalid, "The door's configuration is not valid.")
            .cause(&self.message)
            .hint(&self.fix)
            .at(Place { file: files::name(path), text: text.into(), span: self.span.clone() })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProblemKind {
    /// Not JSON: a byte-order mark, a comment and a trailing comma count.
    Syntax,
    /// The door drops it.
    UnknownKey,
    /// The door takes the last.
    RepeatedKey,
    MissingKey,
    InvalidValue,
    /// A route's path is not of a form that the door takes.
    RoutePath,
    /// Two keys that are valid alone do not go together.
    Conflict,
}
