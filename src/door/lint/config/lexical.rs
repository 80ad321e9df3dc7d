//! What the tokens of a `door.json` show, whether or not it parses.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::lint::Span;

#[derive(Default)]
pub struct Scan {
    /// Comments and trailing commas.
    pub extensions: Vec<(Span, &'static str)>,
    /// Strings that may be secrets. Findings end up in CI logs, so no excerpt shows them.
    pub secrets: Vec<Span>,
}

pub fn scan(text: &str) -> Scan {
    let json = text.strip_prefix('\u{feff}').unwrap_or(text);
    let (mut scanner, shift) = (Scanner::new(json, &ScannerOptions::default()), text.len() - json.len());
    let mut scan = Scan::default();
    let (mut key, mut names_variables, mut previous) = (String::new(), false, (Token::Null, 0..0));
    loop {
        let token = match scanner.scan() {
            Ok(Some(token)) => token,
            Ok(None) => return scan,
            Err(_) => {
                // Where the value that broke the scan ends is not known.
                let rest = previous.1.end..text.len();
                scan.secrets.extend((previous.0 == Token::Colon && is_credential(&key, "?")).then_some(rest));
                return scan;
            }
        };
        let span = shift + scanner.token_start()..shift + scanner.token_end();
        match (&previous.0, &token) {
            (_, Token::CommentLine(_) | Token::CommentBlock(_)) => {
                scan.extensions.push((span, "comment"));
                continue;
            }
            (Token::Comma, Token::CloseBrace | Token::CloseBracket) => {
                scan.extensions.push((previous.1, "trailing comma"))
            }
            (Token::String(name), Token::Colon) => key = name.to_string(),
            (Token::Colon, Token::OpenBrace) => names_variables = key.ends_with("Env"),
            (Token::Colon, Token::String(value)) => {
                let is_secret = match names_variables || key.ends_with("Env") {
                    true => !is_variable(value),
                    false => is_credential(&key, value) || has_user_info(value),
                };
                scan.secrets.extend(is_secret.then(|| span.start + 1..span.end - 1));
            }
            _ => {}
        }
        names_variables &= token != Token::CloseBrace;
        previous = (token, span);
    }
}

/// Whether a header, or a key, of this name and value is a credential.
pub fn is_credential(name: &str, value: &str) -> bool {
    let name = name.to_lowercase().replace('_', "-");
    let words = ["authorization", "secret", "token", "password", "credential", "cookie", "apikey"];
    let endings = ["-key", "-auth", "-verify"];
    let is_named_so = words.iter().any(|word| name.contains(word)) || endings.iter().any(|end| name.ends_with(end));
    let is_no_secret = ["", "true", "false"].contains(&value)
        || ["cache-key", "surrogate-key", "public-key", "partition-key", "-type"].iter().any(|end| name.ends_with(end));
    let starts = ["Bearer ", "Basic ", "whsec_", "sk_live_", "sk_test_", "ghp_", "eyJ"];
    (is_named_so && !is_no_secret) || starts.iter().any(|start| value.starts_with(start))
}

/// Whether this looks like a variable's name, and not like the secret pasted in its place.
pub fn is_variable(name: &str) -> bool {
    let is_cased = |is_letter: fn(&u8) -> bool| name.bytes().all(|byte| is_letter(&byte) || byte == b'_');
    name.len() <= 64
        && !name.starts_with(|first: char| first.is_ascii_digit())
        && (is_cased(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()) || is_cased(u8::is_ascii_lowercase))
}

pub fn has_user_info(value: &str) -> bool {
    url::Url::parse(value).is_ok_and(|url| url.password().is_some() || !url.username().is_empty())
}
