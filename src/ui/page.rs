//! Text for people. Whatever goes in is shown and never obeyed.

use std::borrow::Cow;
use std::sync::LazyLock;

use annotate_snippets::{Group, Renderer};
use comfy_table::{ContentArrangement, Table};
use console::Style;

#[derive(Debug, Clone)]
pub struct Page {
    text: String,
    has_colour: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Pass,
    Fail,
    Warn,
    Unknown,
    Plain,
}

impl Page {
    pub fn new() -> Self {
        static HAS_COLOUR: LazyLock<bool> = LazyLock::new(|| wants_colour() && console::user_attended());
        Self { text: String::new(), has_colour: *HAS_COLOUR }
    }

    pub fn for_stderr() -> Self {
        static HAS_COLOUR: LazyLock<bool> = LazyLock::new(|| wants_colour() && console::user_attended_stderr());
        Self { text: String::new(), has_colour: *HAS_COLOUR }
    }

    /// One line. JSON leaves some control characters bare, so those are escaped too.
    pub fn json(value: &impl serde::Serialize) -> Self {
        let line = serde_json::to_string(value).expect("our JSON has only string keys");
        let line = escape(&line, |character| format!("\\u{:04x}", u32::from(character)));
        Self { text: [&line, "\n"].concat(), has_colour: false }
    }

    /// A page made by a chain of calls.
    pub fn with(fill: impl FnOnce(&mut Self) -> &mut Self) -> Self {
        let mut page = Self::new();
        fill(&mut page);
        page
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        self.text.push_str(&other.text);
        self
    }

    pub fn line(&mut self, text: &str) -> &mut Self {
        self.text.extend([&inert(text), "\n"]);
        self
    }

    /// Keeps the text's own lines, each behind `indent`.
    pub fn block(&mut self, indent: &str, text: &str) -> &mut Self {
        for line in text.lines() {
            self.line(format!("{indent}{line}").trim_end());
        }
        self
    }

    /// `Label: value`, or for several lines the label, the indented lines and an empty one.
    pub fn field(&mut self, label: &str, value: impl std::fmt::Display) -> &mut Self {
        let value = value.to_string();
        self.styled(Style::new().bold(), &format!("{label}:"));
        match value.trim_end().contains('\n') {
            true => self.line("").block("  ", &value).line(""),
            false => self.line(format!(" {value}").trim_end()),
        }
    }

    pub fn optional(&mut self, label: &str, value: Option<impl std::fmt::Display>) -> &mut Self {
        if let Some(value) = value {
            self.field(label, value);
        }
        self
    }

    pub fn marked(&mut self, mark: Mark, text: &str) -> &mut Self {
        let (symbol, style) = match mark {
            Mark::Pass => ("✓ ", Style::new().green()),
            Mark::Fail => ("✗ ", Style::new().red()),
            Mark::Warn => ("! ", Style::new().yellow()),
            Mark::Unknown => ("? ", Style::new().yellow()),
            Mark::Plain => ("· ", Style::new().dim()),
        };
        self.styled(style, symbol).line(text)
    }

    /// An indented `Cause:` or `Fix:` under a marked line.
    pub fn detail(&mut self, label: &str, text: &str) -> &mut Self {
        self.styled(Style::new().bold(), &format!("  {:<6} ", format!("{label}:"))).line(text)
    }

    /// What a program of the user's last printed, under a marked line.
    pub fn output(&mut self, lines: &str) -> &mut Self {
        self.styled(Style::new().bold(), "  Its last output:").line("").block("  │ ", lines)
    }

    /// The start of a line that the user ends.
    pub(super) fn question(&mut self, text: &str) -> &mut Self {
        self.styled(Style::new().bold(), &format!("{text} "))
    }

    /// The start of a line, to be passed over by the eye.
    pub fn faint(&mut self, text: &str) -> &mut Self {
        self.styled(Style::new().dim(), text)
    }

    /// The first `whole` columns are never wrapped, so that their ids can be copied.
    pub fn table<const N: usize>(
        &mut self,
        header: [&str; N],
        whole: usize,
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> &mut Self {
        self.wide_table(&header, whole, rows.into_iter().map(Vec::from))
    }

    /// The same, with as many columns as `header` has.
    pub fn wide_table(&mut self, header: &[&str], whole: usize, rows: impl Iterator<Item = Vec<String>>) -> &mut Self {
        let mut table = Table::new();
        table
            .load_style(comfy_table::presets::NOTHING)
            .set_content_arrangement(ContentArrangement::Dynamic)
            .set_header(header.iter().map(|name| inert(name)));
        table.add_rows(rows.map(|row| row.into_iter().map(|cell| inert(&cell).into_owned())));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if index < whole {
                column.set_constraint(comfy_table::ColumnConstraint::ContentWidth);
            }
        }
        self.text.extend([table.trim_fmt().as_str(), "\n"]);
        self
    }

    /// A compiler's kind of report. What went into it must be inert already.
    pub(super) fn diagnostic(&mut self, group: Group) -> &mut Self {
        let renderer = if self.has_colour { Renderer::styled() } else { Renderer::plain() };
        // An excerpt whose place is given apart from it is drawn as if of a second, nameless file.
        let is_nameless_file = |line: &str| console::strip_ansi_codes(line).trim() == ":::";
        let rendered = renderer.render(&[group]);
        self.text.extend(rendered.lines().filter(|line| !is_nameless_file(line)).flat_map(|line| [line, "\n"]));
        self
    }

    fn styled(&mut self, style: Style, text: &str) -> &mut Self {
        self.text.push_str(&style.force_styling(self.has_colour).apply_to(inert(text)).to_string());
        self
    }
}

/// One line, with control characters and direction overrides spelt out.
pub fn inert(text: &str) -> Cow<'_, str> {
    escape(text, |character| character.escape_default().to_string())
}

pub(super) fn escape(text: &str, spell: impl Fn(char) -> String) -> Cow<'_, str> {
    let acts = |character: char| {
        character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let is_printable_ascii = text.bytes().fold(true, |so_far, byte| so_far & matches!(byte, b' '..=b'~'));
    if is_printable_ascii || !text.contains(acts) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if acts(character) { escaped.push_str(&spell(character)) } else { escaped.push(character) }
    }
    escaped.into()
}

fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_peoples_text_can_neither_act_nor_pose_as_a_label() {
        let mut page = Page { text: String::new(), has_colour: false };
        page.field("Message", "a\u{1b}[2J\u{9b}\u{202e}\nState: completed").line("b\r\nc");
        assert_eq!(page.as_str(), "Message:\n  a\\u{1b}[2J\\u{9b}\\u{202e}\n  State: completed\n\nb\\r\\nc\n");
    }
}
