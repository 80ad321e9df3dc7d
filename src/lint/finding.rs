//! What the linter reports, and the files that it points into.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Rule;
use super::Severity;

pub type Span = Range<usize>;

#[derive(Debug, Clone)]
pub struct Finding {
    pub rule: Rule,
    pub source: Arc<Source>,
    pub span: Span,
    pub message: String,
    /// What would happen in production.
    pub effect: Cow<'static, str>,
    pub help: String,
}

#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// The stretches that an excerpt must not show, in order.
    pub secrets: Vec<Span>,
    line_starts: Vec<usize>,
    /// The characters before each [`STRIDE`] of bytes, so that a column in a minified file is not counted from afar.
    milestones: Vec<usize>,
}

const STRIDE: usize = 1024;

/// Counted from 1, the column in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// The findings in one file.
pub struct Report {
    pub source: Arc<Source>,
    pub findings: Vec<Finding>,
}

impl Finding {
    pub fn severity(&self) -> Severity {
        self.rule.entry().severity
    }

    pub fn start(&self) -> Position {
        self.source.position(self.span.start)
    }

    pub fn end(&self) -> Position {
        self.source.position(self.span.end)
    }

    /// Replaces the rule's general account of what would happen.
    pub fn effect(&mut self, effect: impl Into<Cow<'static, str>>) {
        self.effect = effect.into();
    }
}

impl Source {
    pub fn new(path: &Path, text: String, secrets: Vec<Span>) -> Self {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let totals = text.as_bytes().chunks(STRIDE).scan(0, |total, chunk| {
            *total += characters(chunk);
            Some(*total)
        });
        let milestones = [0].into_iter().chain(totals).collect();
        Self { path: path.into(), text, secrets, line_starts, milestones }
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        let before = |at: usize| self.milestones[at / STRIDE] + characters(&self.text.as_bytes()[at - at % STRIDE..at]);
        // An editor gives a byte-order mark no column.
        let mark = usize::from(line == 1 && offset > 0 && self.text.starts_with('\u{feff}'));
        Position { line, column: before(offset) - before(self.line_starts[line - 1]) - mark + 1 }
    }

    /// The line that holds `offset`, without its line break.
    pub fn line_at(&self, offset: usize) -> Span {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        let (start, next) = (self.line_starts[line - 1], self.line_starts.get(line).copied());
        start..start + self.text[start..next.unwrap_or(self.text.len())].trim_end_matches(['\r', '\n']).len()
    }
}

impl Report {
    pub fn new(source: Source) -> Self {
        Self { source: source.into(), findings: Vec::new() }
    }

    pub fn add(
        &mut self,
        rule: Rule,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> &mut Finding {
        // A parser's offsets may fall inside a character, or past the end.
        let text = &self.source.text;
        let start = text.floor_char_boundary(span.start);
        self.findings.push_mut(Finding {
            rule,
            span: start..text.ceil_char_boundary(span.end).max(start),
            source: self.source.clone(),
            message: message.into(),
            effect: rule.entry().effect.into(),
            help: help.into(),
        })
    }
}

/// How many characters start in this stretch of UTF-8.
fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| **byte & 0b1100_0000 != 0b1000_0000).count()
}
