//! Parsing as the door does and, when that fails, policy by policy, so that the sound ones are still checked.

use cedar_policy_core::ast;

use super::habits;
use crate::door::policy::{LoadError, Policy};
use crate::lint::{Report, Rule, Span};

pub struct Parsed {
    pub ast: ast::Policy,
    /// What to add to the tree's places.
    pub offset: usize,
    pub keyword: Span,
}

#[derive(Default)]
pub struct File {
    pub policies: Vec<Parsed>,
    /// The stretches that did not parse.
    pub unparsed: Vec<Span>,
    /// Each policy with the comments before it. Together they are the whole file.
    pieces: Vec<Span>,
    pub comments: Vec<Span>,
}

pub fn parse(report: &mut Report) -> File {
    let source = report.source.clone();
    let tokens = tokens(&source.text);
    let comments = tokens.iter().filter(|span| source.text[span.start..].starts_with("//")).cloned().collect();
    let mut file = File { pieces: pieces(&source.text, &tokens), comments, ..File::default() };
    let faults = match Policy::parse(&source.path, &source.text) {
        Ok(policy) => {
            file.take(policy, 0);
            return file;
        }
        Err(faults) => faults,
    };
    for mut piece in file.pieces.clone() {
        if piece.start == 0 && source.text.starts_with('\u{feff}') {
            add(report, &faults[0], 0);
            piece.start = '\u{feff}'.len_utf8();
        }
        match Policy::parse(&source.path, &source.text[piece.clone()]) {
            Ok(policy) => file.take(policy, piece.start),
            Err(faults) => {
                // What follows a policy's first fault is mostly the parser finding its feet.
                add(report, &faults[0], piece.start);
                file.unparsed.push(piece);
            }
        }
    }
    if report.findings.is_empty() {
        add(report, &faults[0], 0);
    }
    file
}

impl File {
    /// Tells one policy's stretch of the file from another's.
    pub fn piece_at(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.start <= offset)
    }

    fn take(&mut self, policy: Policy, offset: usize) {
        for rule in policy.rules {
            let text = &policy.text[rule.span.clone()];
            let keyword = tokens(text).into_iter().find(|token| is_effect(&text[token.clone()])).unwrap_or(0..0);
            let start = offset + rule.span.start;
            self.policies.push(Parsed { ast: rule.ast, offset, keyword: start + keyword.start..start + keyword.end });
        }
    }
}

fn add(report: &mut Report, fault: &LoadError, offset: usize) {
    let rule = if fault.is_template { Rule::Template } else { Rule::Syntax };
    let span = offset + fault.span.start..offset + fault.span.end;
    let fix = habits::fix(&report.source.text, &span).unwrap_or(&fault.fix);
    report.add(rule, &span, &fault.message, fix);
}

/// A piece ends at its `;` or, where that is missing, before the next policy. A comment on its last line is its own.
fn pieces(text: &str, tokens: &[Span]) -> Vec<Span> {
    let code: Vec<_> = tokens.iter().filter(|token| !text[token.start..].starts_with("//")).collect();
    let word = |index: usize| code.get(index).map_or("", |token| &text[token.start..token.end]);
    let (mut starts, mut depth, mut has_effect) = (vec![0], 0_usize, false);
    for index in 0..code.len() {
        let previous = index.checked_sub(1).map_or("", word);
        let is_effect = is_effect(word(index)) && word(index + 1) == "(" && previous != "@";
        let follows_end = previous == ";" && depth == 0 && !matches!(word(index), "when" | "unless");
        if follows_end || (has_effect && (is_effect || (word(index) == "@" && matches!(previous, ";" | "}" | ")")))) {
            let gap = code[index - 1].end..code[index].start;
            starts.push(text[gap.clone()].find('\n').map_or(gap.end, |at| gap.start + at + 1));
            (depth, has_effect) = (0, false);
        }
        has_effect |= is_effect;
        match word(index) {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    starts.iter().zip(starts.iter().skip(1).chain([&text.len()])).map(|(start, end)| *start..*end).collect()
}

/// Words, strings, comments and single characters. A string ends with its line, so that a lost quote costs one policy.
fn tokens(text: &str) -> Vec<Span> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let (mut tokens, mut characters) = (Vec::new(), text.char_indices().peekable());
    while let Some((start, first)) = characters.next() {
        match first {
            _ if first.is_whitespace() => continue,
            _ if is_word(first) => while characters.next_if(|(_, next)| is_word(*next)).is_some() {},
            '/' if text[start..].starts_with("//") => {
                while characters.next_if(|(_, next)| !"\r\n".contains(*next)).is_some() {}
            }
            '"' => {
                while let Some((_, next)) =
                    characters.next_if(|(_, next)| *next != '\n').filter(|(_, next)| *next != '"')
                {
                    characters.next_if(|_| next == '\\');
                }
            }
            _ => {}
        }
        tokens.push(start..characters.peek().map_or(text.len(), |(end, _)| *end));
    }
    tokens
}

fn is_effect(word: &str) -> bool {
    matches!(word, "permit" | "forbid")
}
