//! The one error type: what happened, how we know, and what to do.
//!
//! An [`Error`] means that a command could not do its job. A job that was done and whose answer is
//! "no", such as a bad signature, is a value and not an error.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone)]
pub struct Details {
    pub kind: Kind,
    /// One of [`Code`], or the reason that a server gave.
    pub code: Cow<'static, str>,
    pub message: String,
    pub cause: Option<String>,
    pub hint: Option<String>,
    /// The JSON-RPC code, when an agent answered with one.
    pub a2a_code: Option<i64>,
    pub place: Option<Place>,
    /// The last lines that a program of the user's printed.
    pub output: Option<String>,
    pub mistake: Option<ConfigMistake>,
}

/// What is wrong in a user's file, for a reader that mends it and reads on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ConfigMistake {
    UnknownKey {
        meant: Option<String>,
    },
    /// Something needs the key, table or id of this name.
    Lacks(String),
}

/// What went wrong in someone's system, and what to do about it. It is shown as one sentence.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flaw {
    pub cause: String,
    pub fix: String,
}

/// The class of a failure. The discriminant is the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Failed = 1,
    Usage = 2,
    Unreachable = 3,
    Refused = 4,
    Timeout = 5,
}

/// A stretch of a user's file.
#[derive(Debug, Clone)]
pub struct Place {
    pub file: String,
    pub text: String,
    pub span: Range<usize>,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self::with_code(code.kind(), code.as_str(), message)
    }

    /// A failure whose code is not one of ours.
    pub fn with_code(kind: Kind, code: impl Into<Cow<'static, str>>, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            code: code.into(),
            message: message.into(),
            cause: None,
            hint: None,
            a2a_code: None,
            place: None,
            output: None,
            mistake: None,
        }))
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Code::Usage, message)
    }

    pub fn cause(mut self, cause: impl fmt::Display) -> Self {
        self.0.cause = Some(cause.to_string());
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub fn a2a_code(mut self, code: i64) -> Self {
        self.0.a2a_code = Some(code);
        self
    }

    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub fn output(mut self, lines: String) -> Self {
        self.0.output = Some(lines).filter(|lines| !lines.is_empty());
        self
    }

    pub fn mistake(mut self, mistake: ConfigMistake) -> Self {
        self.0.mistake = Some(mistake);
        self
    }

    pub fn lacking(self, name: &str) -> Self {
        self.mistake(ConfigMistake::Lacks(name.into()))
    }

    pub fn details(&self) -> &Details {
        &self.0
    }

    /// Everything on one line, for a log or a report.
    pub fn with_fix(&self) -> String {
        match &self.0.hint {
            Some(hint) => format!("{}; {hint}", self.to_string().trim_end_matches('.')),
            None => self.to_string(),
        }
    }

    pub fn is(&self, code: Code) -> bool {
        self.0.code == code.as_str()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.0.place {
            let (line, column) = place.line_and_column();
            write!(f, "{}:{line}:{column}: ", place.file)?;
        }
        match &self.0.cause {
            Some(cause) => write!(f, "{}: {cause}", self.0.message.trim_end_matches('.')),
            None => f.write_str(&self.0.message),
        }
    }
}

impl std::error::Error for Error {}

impl Flaw {
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { cause: cause.into(), fix: fix.into() }
    }
}

impl From<Error> for Flaw {
    fn from(error: Error) -> Self {
        Self::new(error.to_string().trim_end_matches('.'), error.0.hint.unwrap_or_default())
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.fix.is_empty() { f.write_str(&self.cause) } else { write!(f, "{}; {}", self.cause, self.fix) }
    }
}

impl Place {
    /// Where the stretch starts, counted from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = self.text.get(..self.span.start).unwrap_or(&self.text);
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, last_line.chars().count() + 1)
    }
}

macro_rules! codes {
    ($($variant:ident $name:literal $kind:ident,)*) => {
        /// Our own error codes. `docs/errors.md` lists them, and a test keeps it complete.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Code { $($variant,)* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn kind(self) -> Kind {
                match self { $(Self::$variant => Kind::$kind,)* }
            }
        }
    };
}

codes! {
    Protocol "PROTOCOL_ERROR" Failed,
    CardInvalid "CARD_INVALID" Failed,
    TaskNotFound "TASK_NOT_FOUND" Failed,
    ReviewNotFound "REVIEW_NOT_FOUND" Failed,
    ReviewClosed "REVIEW_CLOSED" Failed,
    NobodyToReport "NOBODY_TO_REPORT" Failed,
    Zendesk "ZENDESK_ERROR" Failed,
    EndpointError "ENDPOINT_ERROR" Failed,
    DeliveryNotFound "DELIVERY_NOT_FOUND" Failed,
    NotGenuine "NOT_GENUINE" Failed,
    AnswerDiffers "ANSWER_DIFFERS" Failed,
    NotCompared "NOT_COMPARED" Failed,
    LogRefused "LOG_REFUSED" Failed,
    LogEntryTooLarge "LOG_ENTRY_TOO_LARGE" Failed,
    Database "DATABASE_ERROR" Failed,
    Interrupted "INTERRUPTED" Failed,
    Internal "INTERNAL" Failed,
    Usage "USAGE" Usage,
    ConfirmationNeeded "CONFIRMATION_NEEDED" Usage,
    FileUnreadable "FILE_UNREADABLE" Usage,
    FileUnwritable "FILE_UNWRITABLE" Usage,
    CommandFailed "COMMAND_FAILED" Usage,
    ConfigInvalid "CONFIG_INVALID" Usage,
    PolicyInvalid "POLICY_INVALID" Usage,
    SolverMissing "SOLVER_MISSING" Usage,
    KeyInvalid "KEY_INVALID" Usage,
    SecretInvalid "SECRET_INVALID" Usage,
    CaptureInvalid "CAPTURE_INVALID" Usage,
    ReviewAmbiguous "REVIEW_AMBIGUOUS" Usage,
    TaskAmbiguous "TASK_AMBIGUOUS" Usage,
    DeliveryAmbiguous "DELIVERY_AMBIGUOUS" Usage,
    DatabaseUnusable "DATABASE_UNUSABLE" Usage,
    LogInvalid "LOG_INVALID" Usage,
    LogInUse "LOG_IN_USE" Usage,
    ReceiptInvalid "RECEIPT_INVALID" Usage,
    GrantInvalid "GRANT_INVALID" Usage,
    MockRunning "MOCK_ALREADY_RUNNING" Usage,
    PortUnavailable "PORT_UNAVAILABLE" Usage,
    Unreachable "UNREACHABLE" Unreachable,
    CardNotFound "CARD_NOT_FOUND" Unreachable,
    CredentialsMissing "CREDENTIALS_MISSING" Refused,
    AuthFailed "AUTH_FAILED" Refused,
    Timeout "TIMEOUT" Timeout,
}
