//! Commands that can be pasted into the user's shell: a POSIX one, or on Windows PowerShell.

use std::borrow::Cow;

pub fn command<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    let quote = if is_powershell() { quote_for_powershell } else { quote };
    words.into_iter().map(|word| quote(word.as_ref()).into_owned()).collect::<Vec<_>>().join(" ")
}

/// Git Bash and its kin set `SHELL`.
pub fn is_powershell() -> bool {
    cfg!(windows) && std::env::var_os("SHELL").is_none()
}

/// One word for the user's shell. PowerShell can pass only text, so there other bytes are lost.
pub fn own_word(bytes: &[u8]) -> String {
    if is_powershell() { quote_for_powershell(&String::from_utf8_lossy(bytes)).into() } else { word(bytes) }
}

/// A flag with its value, in one word if the value could pass for a flag.
pub fn flag(name: &str, value: impl ToString) -> Vec<String> {
    match value.to_string() {
        value if value.starts_with('-') => vec![format!("{name}={value}")],
        value => vec![name.into(), value],
    }
}

/// One POSIX word for any bytes but NUL or a final newline, written so that nothing in it acts on a terminal.
pub fn word(bytes: &[u8]) -> String {
    plain_text(bytes).map_or_else(|| format!("\"$({})\"", printf(bytes)), |text| quote(text).into_owned())
}

/// The bytes as text, if they can be shown as they are.
pub fn plain_text(bytes: &[u8]) -> Option<&str> {
    std::str::from_utf8(bytes).ok().filter(|text| super::inert(text) == *text)
}

/// A command that prints exactly these bytes. Shells have `printf` built in, so no limit on arguments applies.
pub fn printf(bytes: &[u8]) -> String {
    let mut format = String::new();
    for &byte in bytes {
        match byte {
            b'\n' => format.push_str("\\n"),
            b'%' => format.push_str("%%"),
            b'-' if format.is_empty() => format.push_str("\\055"),
            b' '..=b'~' if !b"'\\".contains(&byte) => format.push(byte.into()),
            _ => format.push_str(&format!("\\{byte:03o}")),
        }
    }
    format!("printf '{format}'")
}

fn quote(word: &str) -> Cow<'_, str> {
    if is_bare(word) { word.into() } else { shlex::try_quote(word).unwrap_or("''".into()) }
}

/// PowerShell also takes curly quotes as quotes, and splits a bare `-a.b` at its dot.
fn quote_for_powershell(word: &str) -> Cow<'_, str> {
    if is_bare(word) && !(word.starts_with('-') && word.contains(['.', ':'])) {
        return word.into();
    }
    if plain_text(word.as_bytes()).is_some() {
        let doubled = |it: char| std::iter::repeat_n(it, if matches!(it, '\'' | '‘'..='‛') { 2 } else { 1 });
        return format!("'{}'", String::from_iter(word.chars().flat_map(doubled))).into();
    }
    let spelt = |it: char| if it.is_ascii_alphanumeric() { it.into() } else { format!("`u{{{:x}}}", u32::from(it)) };
    format!("\"{}\"", String::from_iter(word.chars().map(spelt))).into()
}

/// `shlex` would quote `=`, which is harmless after a command's name and is in every field.
fn is_bare(word: &str) -> bool {
    !word.is_empty()
        && !word.starts_with('=')
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"=:/._-".contains(&byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_a_word_acts_on_powershell() {
        let words = ["amount:=900", r"C:\my cards", "it's $(id); ’x", "", "-a.b", "a\n$b"];
        let quoted = ["amount:=900", r"'C:\my cards'", "'it''s $(id); ’’x'", "''", "'-a.b'", "\"a`u{a}`u{24}b\""];
        assert_eq!(words.map(quote_for_powershell), quoted);
    }

    #[test]
    #[cfg(unix)]
    fn a_shell_reads_back_the_same_words() {
        let words = ["frontdoor", "amount:=900", "it's $(id) `id`; \"x\"", ""];
        assert!(command(words).starts_with("frontdoor amount:=900 "));
        assert_eq!(shlex::split(&command(words)).unwrap(), words);
    }
}
