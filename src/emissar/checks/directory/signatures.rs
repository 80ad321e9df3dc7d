//! The checks of a directory's response signatures. Front Door needs none, so nothing here fails.

use sfv::{BareItem, key_ref};

use super::keys::joined;
use crate::check::Finding;
use crate::check::Outcome::Warn;
use crate::http::digest::{self, Comparison};
use crate::http::{Request, Response};
use crate::keys::PublicKey;
use crate::sign::base::Message;
use crate::sign::directory::TAG;
use crate::time::Time;
use crate::verify::signature::Input;

/// What Front Door allows a request's clock to be ahead by.
const SKEW_SECONDS: i64 = 60;
const FIX: &str = "sign the response with each key over (\"@authority\";req \"content-digest\"), as `frontdoor key serve` \
    does; Front Door does without, but other verifiers may not";

pub(super) fn digest(response: &Response) -> Finding {
    let header = response.headers.joined("content-digest");
    let fault = match header.map(|header| digest::compare(&header, None, &response.body)) {
        Some(Comparison::Matches) => return Finding::pass("Content-Digest matches the body"),
        Some(Comparison::Differs) => "Content-Digest does not match the body",
        Some(Comparison::Unsupported) => "Content-Digest has no sha-256 or sha-512 member",
        Some(Comparison::Malformed) => "Content-Digest is malformed",
        None => "there is no Content-Digest, so no signature can cover the keys",
    };
    Warn.because(fault, format!("send Content-Digest: {}", digest::header_for(&response.body)))
}

pub(super) fn check(request: &Request, response: &Response, listed: &[PublicKey], now: Time) -> Finding {
    let inputs = match Input::all(&response.headers) {
        Ok(inputs) if inputs.is_empty() => return Warn.because("the response is not signed", FIX),
        Ok(inputs) => inputs,
        Err(cause) => return Warn.because(cause.explanation, FIX),
    };
    if listed.is_empty() {
        return Warn.because("no listed key can verify the response's signatures", FIX);
    }
    let message = Message::Response(response, Some(request));
    let faults = listed.iter().filter_map(|key| {
        let own = inputs.iter().filter(|input| input.text("keyid") == Some(key.thumbprint()));
        let why = match own.min_by_key(|input| input.text("tag") != Some(TAG)) {
            Some(input) => fault(input, message, key, now)?,
            None => "no signature has this thumbprint as its `keyid`".into(),
        };
        Some(format!("{}: {why}", key.thumbprint()))
    });
    joined(faults).map_or_else(|| Finding::pass("every key signed the response"), |faults| Warn.because(faults, FIX))
}

fn fault(input: &Input, message: Message<'_>, key: &PublicKey, now: Time) -> Option<String> {
    if let Err(cause) = input.verify(message, key) {
        return Some(match verifies_without_req(input, message, key) {
            Some(true) => "`;req` was left out after \"@authority\" (proved: it verifies when rebuilt that way)".into(),
            _ => cause.explanation,
        });
    }
    if input.text("tag") != Some(TAG) {
        return Some(format!("its signature's `tag` is not \"{TAG}\""));
    }
    if let Some(name) = ["@authority", "content-digest"].into_iter().find(|name| !input.covers(name)) {
        return Some(format!("its signature does not cover \"{name}\""));
    }
    let Some((created, expires)) = input.integer("created").zip(input.integer("expires")) else {
        return Some("its signature lacks `created` or `expires`".into());
    };
    if Time::from_unix(created).is_none() {
        return Some("its signature's `created` looks like milliseconds".into());
    }
    if created > now.unix() + SKEW_SECONDS {
        return Some(format!("its signature's `created` is {} s in the future", created - now.unix()));
    }
    (expires < now.unix()).then(|| format!("its signature expired {} s ago", now.unix() - expires))
}

/// Signers drop `;req` from the base's own line, from the list of components, or from both.
fn verifies_without_req(input: &Input, message: Message<'_>, key: &PublicKey) -> Option<bool> {
    let mut mended = input.clone();
    let is_authority = |name: &BareItem| name.as_string().is_some_and(|name| name.as_str() == "@authority");
    let authority = mended.covered.items.iter_mut().find(|item| is_authority(&item.bare_item))?;
    authority.params.insert(key_ref("req").to_owned(), BareItem::Boolean(true));
    let base = mended.base(message).ok()?;
    let (algorithm, signature) = (input.algorithm(key).ok()?, input.signature(message.headers()).ok()?);
    let (lines, list) = base.rsplit_once('\n')?;
    let spellings = |text: &str| [text.to_owned(), text.replace("\"@authority\";req", "\"@authority\"")];
    let mut bases =
        spellings(lines).into_iter().flat_map(|lines| spellings(list).map(|list| format!("{lines}\n{list}")));
    Some(bases.any(|base| key.verify(algorithm, base.as_bytes(), &signature)))
}
