//! Cutting text to a length in UTF-16 units, which is how JavaScript counts characters.

pub fn chars(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The first `limit` characters, never half of a surrogate pair.
pub fn cut(text: &str, limit: usize) -> &str {
    let mut units = 0;
    let past = text.char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > limit
    });
    past.map_or(text, |(index, _)| &text[..index])
}

/// Like [`cut`], for showing: `…` marks what is left out.
pub fn shortened(text: &str, limit: usize) -> String {
    let start = cut(text, limit);
    if start.len() < text.len() { format!("{start}…") } else { text.into() }
}

/// `1 review`, or `2 reviews`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
