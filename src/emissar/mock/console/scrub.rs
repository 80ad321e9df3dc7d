//! The last pass over a page. An endpoint or a caller may repeat a secret anywhere, or write characters that
//! make an amount read backwards, so this works on the whole page's text and no template has to remember it.

use askama::filters::{Html, escape};
use base64::prelude::*;
use secrecy::ExposeSecret;

use crate::emissar::mock::{Mock, Setup};
use crate::keys::{Token, WebhookKey};
use crate::redact::{Redactor, SHORTEST};

/// Every secret that the mock holds, as it would stand in a page.
pub(super) fn secrets(mock: &Mock, setup: &Setup) -> Vec<String> {
    let own = &mock.secrets;
    let keys = own.webhook.value.keys().iter().chain(own.notice.value.keys()).filter_map(|key| match key {
        WebhookKey::Shared(bytes) => Some(BASE64_STANDARD.encode(bytes.expose_secret())),
        WebhookKey::Private(_) | WebhookKey::Public(_) => None,
    });
    let tokens = [&own.reviewer.value, &own.zendesk.value].into_iter().chain(mock.pass.secrets());
    let tokens = tokens.chain(setup.bearer_tokens.values()).map(Token::expose);
    // Hosted functions often take their key in the query.
    let queries = setup.tenant.destinations().filter_map(|url| url.as_url().query());
    // A template may turn a backtick into a tag.
    let pieces = tokens.chain(queries).flat_map(|secret| secret.split('`'));
    let all = keys.chain(pieces.map(String::from)).filter(|secret| secret.len() >= SHORTEST);
    all.flat_map(|secret| escape(secret, Html).map(|escaped| escaped.to_string())).collect()
}

/// Only markup has `<` and `>` unescaped, so they tell it from text.
pub(super) fn page(html: &str, secrets: &[String]) -> String {
    let redactor = Redactor::for_quote(secrets.iter().map(String::as_str));
    let mut clean = String::with_capacity(html.len());
    for piece in html.split_inclusive('>') {
        let (text, tag) = piece.split_at(piece.find('<').unwrap_or(piece.len()));
        for character in redactor.text(text).chars() {
            if is_deceptive(character) { clean.extend(character.escape_unicode()) } else { clean.push(character) }
        }
        clean.push_str(tag);
    }
    clean
}

/// JSON that means the same, and that [`page`] leaves valid.
pub(super) fn json(text: &str) -> String {
    let spelt = |it: char| if is_deceptive(it) { format!("\\u{:04x}", u32::from(it)) } else { it.into() };
    text.chars().map(spelt).collect()
}

fn is_deceptive(character: char) -> bool {
    character.is_control() && !matches!(character, '\n' | '\r' | '\t')
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_goes_whole_or_cut_short_and_markup_stays() {
        let secrets = ["0123456789abcdefghijklmnop".into(), "reviewer".into()];
        let html = r#"<p id="reviewer">a 0123456789abcdefghijklmnop, 0123456789abcdefgh… 0123 reviewer</p>"#;
        assert_eq!(page(html, &secrets), r#"<p id="reviewer">a [redacted], [redacted]… 0123 [redacted]</p>"#);
    }

    #[test]
    fn a_direction_override_is_spelt_out() {
        assert_eq!(page("<p>\u{202e}009\u{1b}\nשלום</p>", &[]), "<p>\\u{202e}009\\u{1b}\nשלום</p>");
    }
}
