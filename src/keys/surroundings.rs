//! What people keep round a secret. It is named and never stripped: an endpoint that is given the same text would
//! not strip it either.

/// What to say of a form, and whether a text is of it.
type Form = (&'static str, fn(&str) -> bool);

const FORMS: [Form; 8] = [
    ("it is a key in PEM, not a shared secret", |text| text.contains("-----BEGIN ")),
    ("it is the name of a variable that was never expanded", |text| {
        let name = text.trim_matches(['$', '%', '{', '}', ' ']);
        text.starts_with(['$', '%']) && (text.starts_with("${") || is_name(name) && name == name.to_uppercase())
    }),
    ("it holds JSON besides the secret", |text| text.starts_with(['{', '[']) && text.ends_with(['}', ']'])),
    ("it holds a variable's name and other lines besides the secret, as a .env file does", |text| {
        text.lines().nth(1).is_some() && text.lines().any(is_assignment)
    }),
    ("it holds a variable's name besides the secret, as a line of a .env file does", is_assignment),
    ("it holds a label besides the secret, as YAML does", |text| {
        text.split_whitespace().any(|word| word.strip_suffix(':').is_some_and(is_name))
    }),
    ("it holds a comment besides the secret", |text| {
        text.contains(char::is_whitespace) && text.split_whitespace().any(|word| word.starts_with('#') || word == "//")
    }),
    ("it has quotes around it", |text| text.starts_with(QUOTES) && text.ends_with(QUOTES)),
];

const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

/// Why a text is more than a secret, or something else, if it is of a well-known form.
pub fn surroundings(text: &str) -> Option<&'static str> {
    FORMS.iter().find(|(_, is_of_form)| is_of_form(text.trim())).map(|(why, _)| *why)
}

/// `NAME=value`, perhaps after `export`, `set` or `$env:`. The `=` of base64 is followed by no value.
fn is_assignment(line: &str) -> bool {
    let Some((before, value)) = line.split_once('=') else { return false };
    let name = before.trim_end().rsplit([' ', '\t', ':']).next().unwrap_or_default();
    let is_padding = value.starts_with('=') || value.trim().is_empty();
    // In a rotation, a space and the old secret follow the new one's padding.
    let is_rotation =
        value.starts_with(char::is_whitespace) && !before.ends_with(' ') && name.contains(char::is_lowercase);
    is_name(name) && !is_padding && !is_rotation
}

fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
}
