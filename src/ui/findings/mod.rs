//! The linter's findings, in each format.

pub mod rules;
mod sarif;
mod text;

use serde_json::{Value, json};

use super::github::Level;
use super::{Format, Page, Ui};
use crate::files;
use crate::lint::{Finding, LintRun, Severity};

pub fn print(ui: &Ui, outcome: &LintRun) {
    match ui.format() {
        Format::Json => ui.json(&json!({"findings": Vec::from_iter(outcome.findings.iter().map(to_json))})),
        Format::Sarif => ui.json(&sarif::log(&outcome.findings)),
        Format::Github => outcome.findings.iter().for_each(|finding| annotate(ui, finding)),
        Format::Text => {
            let is_shown = |finding: &&Finding| !ui.is_quiet() || finding.severity() > Severity::Note;
            let shown = outcome.findings.iter().filter(is_shown).take_while(|_| !ui.is_closed());
            shown.for_each(|finding| ui.page(&text::finding(finding)));
        }
    }
    if matches!(ui.format(), Format::Text | Format::Github) && !ui.is_quiet() {
        ui.page(&summary(outcome));
    }
}

fn to_json(finding: &Finding) -> Value {
    let (start, end) = (finding.start(), finding.end());
    json!({
        "rule": finding.rule.name(),
        "severity": finding.severity(),
        "file": finding.source.path.to_string_lossy(),
        "line": start.line,
        "column": start.column,
        "endLine": end.line,
        "endColumn": end.column,
        "message": finding.message,
        "effect": finding.effect,
        "help": finding.help,
    })
}

fn annotate(ui: &Ui, finding: &Finding) {
    let level = match finding.severity() {
        Severity::Error => Level::Error,
        Severity::Warning => Level::Warning,
        Severity::Note => Level::Notice,
    };
    let (start, end, file) = (finding.start(), finding.end(), portable_path(finding));
    let [line, end_line, column, end_column] = [start.line, end.line, start.column, end.column].map(|n| n.to_string());
    let mut properties = vec![("file", &*file), ("line", &line), ("endLine", &end_line)];
    // GitHub takes columns only within one line.
    if start.line == end.line {
        properties.extend([("col", &*column), ("endColumn", &end_column)]);
    }
    properties.push(("title", finding.rule.name()));
    ui.annotate(level, &properties, &in_full(finding));
}

fn summary(outcome: &LintRun) -> Page {
    let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| match outcome.count(severity) {
        1 => format!("1 {}", severity.as_str()),
        count => format!("{count} {}s", severity.as_str()),
    });
    let names = outcome.files.iter().map(|path| files::name(path)).collect::<Vec<_>>().join(", ");
    let mut page = Page::new();
    match outcome.findings.iter().max_by_key(|finding| finding.severity()) {
        None => page.marked(super::Mark::Pass, &format!("No findings in {names}.")),
        Some(worst) => page
            .line(&format!("{} in {names}.", counts.join(", ")))
            .line(&format!("For a rule's reason and examples: frontdoor lint --explain {}", worst.rule)),
    };
    page
}

/// For a reader who sees no excerpt and no separate fields.
fn in_full(finding: &Finding) -> String {
    format!("{}\nEffect: {}\nHelp: {}", finding.message, finding.effect, finding.help)
}

/// From the working folder where it can be, which is how code hosts match a file; with forward slashes.
fn portable_path(finding: &Finding) -> String {
    let path = &finding.source.path;
    let here = std::env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(&here).or(path.strip_prefix(".")).unwrap_or(path);
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
