//! Reading `door.json` as the door does: strict JSON, in which the last of two equal keys wins.

use std::ops::Range;
use std::path::Path;

use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};

use super::{Config, ConfigFile, Problem, ProblemKind, rules, shape};
use crate::error::{Code, Error, Result};
use crate::files;

impl ConfigFile {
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
