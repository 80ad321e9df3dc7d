//! A new grant. Only its header value goes to stdout, so that a script can take it as it is.

use serde_json::json;

use super::{Page, Ui};
use crate::door::grant::{self, Grant};
use crate::door::json::Json;

pub fn issued(ui: &Ui, terms: &Grant, envelope: &Json) {
    let (token, digest) = (grant::to_token(envelope), grant::digest(envelope).unwrap_or_default());
    let json = json!({
        "grant": token,
        "digest": digest,
        "principal": terms.principal,
        "agent": terms.agent,
        "scopes": terms.scopes,
        "issuedAt": terms.issued_at,
        "expiresAt": terms.expires_at,
        "envelope": envelope,
    });
    ui.result(&json, || Page::with(|page| page.line(&token)));
    if !ui.is_json() {
        let Grant { agent, principal, scopes, expires_at, .. } = terms;
        ui.note(&format!("{agent} may use {} for {principal}, until {expires_at}.", scopes.join(", ")));
        ui.note(&format!("Send it in the header X-Agent-Custody-Grant. To revoke it: frontdoor door revoke {digest}"));
    }
}
