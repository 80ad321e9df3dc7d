//! Reading `door.json` as the door does: strict JSON, in which the last of two equal keys wins.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};

use super::shape::{self, Spans};
use super::{Config, rules};
use crate::error::{Code, Error, Place, Result};
use crate::files;

#[derive(Debug, Clone)]
pub struct ConfigFile {
    pub path: PathBuf,
    /// As saved, with any byte-order mark.
    pub text: String,
    /// Where a problem is fatal, this is a best reading: a wrong value is left out or has a stand-in.
    pub config: Config,
    /// In the order of the file.
    pub problems: Vec<Problem>,
    spans: HashMap<String, Spans>,
}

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

impl ConfigFile {
    pub const DEFAULT_NAME: &str = "door.json";
    pub const MAX_BYTES: usize = 4 * files::MB;

    /// A file that the door would start with. Any problems that remain are ones that it passes over.
    pub fn load(path: &Path) -> Result<Self> {
        let text = Self::read(path)?;
        let file = Self::parse(path, text.clone()).map_err(|problem| problem.to_error(path, &text))?;
        match file.problems.iter().find(|problem| problem.is_fatal()) {
            Some(problem) => Err(problem.to_error(path, &text)),
            None => Ok(file),
        }
    }

    pub fn read(path: &Path) -> Result<String> {
        if path == Path::new(Self::DEFAULT_NAME) && !path.exists() {
            return Err(Error::new(Code::FileUnreadable, "There is no door.json in this folder.")
                .hint("name one with --door, or write one with `frontdoor door init`"));
        }
        files::read_exact_text(path, Self::MAX_BYTES)
    }

    /// Reads as much as can be read. It fails only when the text is no JSON object, even leniently.
    pub fn parse(path: &Path, text: String) -> Result<Self, Problem> {
        let mut problems = Vec::new();
        // Spaces in place of the mark keep every offset.
        let json = text.strip_prefix('\u{feff}').map_or(text.clone(), |rest| {
            problems.push(syntax(0..3, "the file starts with a byte-order mark", "save it as UTF-8 without BOM"));
            format!("   {rest}")
        });
        let root = match strictly(&json) {
            Ok(root) => root,
            Err(problem) => {
                let lenient = parse_to_ast(&json, &CollectOptions::default(), &ParseOptions::default());
                let Some(root) = lenient.ok().and_then(|parsed| parsed.value) else { return Err(problem) };
                problems.push(problem);
                root
            }
        };
        let not_a_door = |why: String| syntax(0..0, why, "write one with `frontdoor door init`, and compare");
        let reading = shape::read(&root).ok_or_else(|| not_a_door("the file is not a JSON object".into()))?;
        let mut config: Config =
            serde_json::from_value(reading.value).map_err(|error| not_a_door(error.to_string()))?;
        config.log_file.take_if(|path| path.as_os_str().is_empty());
        for hostname in config.challenge.iter_mut().flat_map(|challenge| &mut challenge.hostnames) {
            *hostname = hostname.to_lowercase();
        }
        problems.extend(reading.problems);
        let mut file = Self { path: path.into(), text, config, problems, spans: reading.spans };
        file.problems.extend(rules::check(&file));
        file.problems.sort_by_key(|problem| problem.span.start);
        Ok(file)
    }

    /// A path of the file, which is relative to the file's folder.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(path)
    }

    /// The private folder for what a door must still know after a restart: spent nonces, and that it had revoked grants.
    /// It is beside a local log, because receipts get archived. A door with a remote log may write only among them.
    pub fn state_folder(&self) -> PathBuf {
        match &self.config.log_file {
            Some(log) => self.resolve(log).with_added_extension("state"),
            None => self.resolve(&self.config.receipts_dir).join(".state"),
        }
    }

    pub fn policy_path(&self) -> PathBuf {
        self.resolve(&self.config.policy_file)
    }

    /// Where the value of a key such as `routes[0].path` stands, if the file has it.
    pub fn value_span(&self, key: &str) -> Option<Range<usize>> {
        self.spans.get(key).map(|spans| spans.value.clone())
    }

    /// Where the key itself stands. For an item of an array, that is the item.
    pub fn key_span(&self, key: &str) -> Option<Range<usize>> {
        self.spans.get(key).map(|spans| spans.key.clone())
    }

    /// A key's value, or the start of the file, for an error to point at.
    pub fn place(&self, key: &str) -> Place {
        Place { file: files::name(&self.path), text: self.text.clone(), span: self.value_span(key).unwrap_or(0..0) }
    }

    /// Makes an error from reading the file that `key` names point at that key.
    pub fn blame(&self, key: &str, error: Error) -> Error {
        if !error.is(Code::FileUnreadable) {
            return error;
        }
        error.hint(format!("check `{key}`; its path starts from this file's folder")).at(self.place(key))
    }

    /// A line for each problem, to warn of those that the door passes over.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.problems.iter().map(|problem| format!("{}: {}; {}", self.path.display(), problem.message, problem.fix))
    }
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

    fn to_error(&self, path: &Path, text: &str) -> Error {
        Error::new(Code::ConfigInvalid, "The door's configuration is not valid.")
            .cause(&self.message)
            .hint(&self.fix)
            .at(Place { file: files::name(path), text: text.into(), span: self.span.clone() })
    }
}

fn strictly(json: &str) -> Result<ast::Value<'_>, Problem> {
    let parsed = parse_to_ast(json, &CollectOptions::default(), &STRICT).map_err(|error| {
        let fix = match error.kind() {
            ParseErrorKind::CommentsNotAllowed => "remove the comment: the door reads plain JSON",
            ParseErrorKind::TrailingCommasNotAllowed => "remove the comma: the door reads plain JSON",
            _ => CORRECT,
        };
        syntax(error.range().start..error.range().end, error.kind().to_string().to_lowercase(), fix)
    })?;
    let root = parsed.value.ok_or_else(|| syntax(0..0, "the file is empty", "write one with `frontdoor door init`"))?;
    // The parser above lets through control characters in strings, and spaces that JSON does not know.
    serde_json::from_str::<serde::de::IgnoredAny>(json).map_err(|error| {
        let lines: usize = json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let start = json.floor_char_boundary(lines + error.column().saturating_sub(1));
        syntax(start..start, error.to_string().split(" at line ").next().unwrap_or_default(), CORRECT)
    })?;
    Ok(root)
}

fn syntax(span: Range<usize>, message: impl Into<String>, fix: &str) -> Problem {
    Problem {
        kind: ProblemKind::Syntax,
        key: String::new(),
        span,
        message: message.into(),
        fix: fix.into(),
        meant: None,
    }
}

const CORRECT: &str = "correct the JSON at this place";

const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};
