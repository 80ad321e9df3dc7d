//! Makes other people's text inert in a ticket.
//!
//! Zendesk expands Liquid placeholders, strips HTML and renders Markdown, in an order that it does not
//! publish, so an escape for one could be undone by another. Each active character is therefore
//! replaced by one that looks like it and that Unicode normalisation does not turn back.

/// For a subject, or the rest of one of our own lines.
pub fn inline(text: &str) -> String {
    let characters: Vec<_> = text.chars().collect();
    let is_word = |index: Option<usize>| characters.get(index?).filter(|other| other.is_alphanumeric());
    let inert = |(index, &character): (usize, &char)| match character {
        '{' | '｛' | '﹛' => '❴',
        '}' | '｝' | '﹜' => '❵',
        '<' | '＜' | '﹤' => '‹',
        '>' | '＞' | '﹥' => '›',
        '[' => '⟦',
        ']' => '⟧',
        '*' => '∗',
        '`' => 'ˋ',
        '~' => '∼',
        '#' => '♯',
        '|' => '∣',
        '\\' => '∖',
        // Inside a word it is no emphasis, and ids stay fit to copy.
        '_' if is_word(index.checked_sub(1)).and(is_word(Some(index + 1))).is_none() => 'ˍ',
        // It could start an entity, which could spell a brace.
        '&' if is_word(Some(index + 1)).is_some() => '⅋',
        _ if character == '\t' || is_line_break(character) => ' ',
        // The marks that reorder text could make one amount read as another.
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    characters.iter().enumerate().map(inert).collect()
}

/// Every line starts with a bar, so that none is a list, a heading or taken for one of ours.
pub fn quoted(text: &str) -> String {
    let lines: Vec<_> =
        text.replace("\r\n", "\n").split(is_line_break).map(|line| format!("│ {}", inline(line))).collect();
    lines.join("\n")
}

fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{B}' | '\u{C}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
