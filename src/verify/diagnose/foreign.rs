//! Recognises a message that is signed by another scheme than the one that it was checked by.

use crate::http::Headers;
use crate::verify::cause::{self, Cause};

/// A header that only one scheme sends, and that scheme.
const SCHEMES: [(&str, &str); 14] = [
    ("stripe-signature", "Stripe's"),
    ("x-hub-signature-256", "GitHub's and Meta's"),
    ("x-hub-signature", "GitHub's and WebSub's"),
    ("x-shopify-hmac-sha256", "Shopify's"),
    ("x-slack-signature", "Slack's"),
    ("x-twilio-signature", "Twilio's"),
    ("x-twilio-email-event-webhook-signature", "SendGrid's"),
    ("x-signature-ed25519", "Discord's"),
    ("x-square-hmacsha256-signature", "Square's"),
    ("paddle-signature", "Paddle's"),
    ("paypal-transmission-sig", "PayPal's"),
    ("x-hubspot-signature-v3", "HubSpot's"),
    ("x-jws-signature", "a detached JWS"),
    ("dpop", "OAuth's DPoP"),
];

/// For a request with no usable Web Bot Auth signature.
pub(super) fn in_request(headers: &Headers) -> Option<Cause> {
    let webhook = ["webhook-signature", "svix-signature", "x-zendesk-webhook-signature"]
        .into_iter()
        .find(|name| headers.contains(name))
        .map(|name| {
            cause::OTHER_SCHEME
                .observed(format!("it has {name}, so it is a webhook"))
                .with_fix("check it with `frontdoor webhook verify`")
        });
    webhook.or_else(|| in_either(headers))
}

/// For a webhook that lacks some of its headers.
pub(super) fn in_webhook(headers: &Headers) -> Option<Cause> {
    if headers.contains("signature-input") {
        let seen = cause::OTHER_SCHEME.observed("it has Signature-Input, so it is signed by RFC 9421");
        return Some(seen.with_fix("check it with `frontdoor request verify`"));
    }
    let header = headers.text("webhook-signature").unwrap_or_default();
    let form = [("sha256=", "GitHub's"), ("sha1=", "GitHub's"), ("t=", "Stripe's"), ("v0=", "Slack's")]
        .into_iter()
        .find(|(start, _)| header.starts_with(start))
        .map(|(start, whose)| {
            cause::OTHER_SCHEME
                .observed(format!("webhook-signature starts with `{start}`, as in {whose} scheme, and not with `v1,`"))
        });
    form.or_else(|| in_either(headers)).map(|seen| {
        seen.with_fix("have the sender sign by Standard Webhooks, or check this scheme with its provider's own library")
    })
}

fn in_either(headers: &Headers) -> Option<Cause> {
    let has = |name: &str, word: &str| headers.text(name).is_some_and(|value| value.to_lowercase().contains(word));
    let cavage = ["Signature", "Authorization"].into_iter().find(|name| has(name, "keyid=") && has(name, "signature="));
    let explanation = if let Some(name) = cavage {
        format!("{name} has keyId=\"…\",signature=\"…\", which is the older Cavage draft and not RFC 9421")
    } else if has("authorization", "aws4-hmac-sha256") {
        "Authorization has an AWS Signature Version 4".into()
    } else {
        let (name, scheme) = SCHEMES.into_iter().find(|(name, _)| headers.contains(name))?;
        format!("it has {name}, so its scheme is {scheme}")
    };
    Some(
        cause::OTHER_SCHEME
            .observed(explanation)
            .with_fix("sign with a library for RFC 9421, which Web Bot Auth builds on"),
    )
}
