//! Whether a log holds the receipt, and held its authorization first.

use super::{Name, Report, Verifier, has_types};
use crate::door::dsse;
use crate::door::json::Json;
use crate::door::log::TreeHead;
use crate::door::log::merkle::{self, Hash, Tree};
use crate::door::receipt::Receipt;
use crate::door::receipt::restore::{at, dotted};
use crate::door::receipt::statement::AUTHORIZATION_TYPE;

const SAME_CALL: [&[&str]; 5] =
    [&["receiptId"], &["tool", "name"], &["request", "argsDigest"], &["agent", "id"], &["principal", "id"]];

impl Verifier {
    pub(super) fn authorization(&self, report: &mut Report, bundle: &Json, receipt: &Json, signer: &str) -> Option<()> {
        let authorization = Receipt::new(receipt).authorization?;
        let envelope = &authorization["envelope"];
        let signed = dsse::verify(envelope, &self.issuer_keys)
            .and_then(|signed| has_types(envelope, &signed.payload, AUTHORIZATION_TYPE).map(|()| signed));
        let outcome = match &signed {
            Ok(signed) if signed.keyid == signer => Ok(()),
            Ok(_) => Err("another key signed it than signed the receipt".into()),
            Err(why) => Err(why.clone()),
        };
        report.check(Name::Authorization, outcome);
        report.check(Name::AuthorizationCall, is_same_call(&signed.ok()?.payload["predicate"], receipt));
        let head = report.check(Name::AuthorizationHead, self.head_of(authorization))?;
        let (first, then) = (&authorization["inclusion"], &bundle["inclusion"]);
        report.check(Name::AuthorizationProof, head.has_size_of(first).and(head.includes(leaf(authorization), first)));
        let pair = |key: &str| first[key].as_u64().zip(then[key].as_u64());
        let is_earlier = pair("leafIndex").is_some_and(|(first, then)| first < then)
            && pair("treeSize").is_some_and(|(first, then)| first <= then);
        report.require(Name::AuthorizationOrder, is_earlier, || {
            let place = |proof: &Json| format!("leaf {} of {}", proof["leafIndex"], proof["treeSize"]);
            format!("the authorization is {}, and the receipt {}", place(first), place(then))
        });
        Some(())
    }

    pub(super) fn inclusion(&self, report: &mut Report, bundle: &Json) {
        let Some(head) = report.check(Name::Head, self.head_of(bundle)) else { return };
        if let Some(log_id) = &self.log_id {
            report.check(Name::LogId, head.names(log_id));
        }
        report.check(Name::HeadSize, head.has_size_of(&bundle["inclusion"]));
        report.check(Name::Proof, head.includes(leaf(bundle), &bundle["inclusion"]));
        if let Some(log) = &self.log {
            report.check(Name::LogFile, is_head_of(&head, log));
        }
    }

    fn head_of(&self, bundle: &Json) -> Result<TreeHead, String> {
        let envelope =
            bundle.get("treeHead").ok_or("it has no tree head, like a receipt that still waits in the outbox")?;
        TreeHead::verify(envelope, self.log_keys.iter().chain(&self.issuer_keys))
    }
}

fn leaf(bundle: &Json) -> Hash {
    merkle::leaf_hash(&bundle["envelope"].canonical())
}

fn is_same_call(authorized: &Json, receipt: &Json) -> Result<(), String> {
    match SAME_CALL.into_iter().find(|path| at(authorized, path) != at(receipt, path)) {
        Some(path) => Err(format!("its {} is not the receipt's", dotted(path))),
        None if Receipt::new(authorized).policy.is_some_and(|policy| policy.lets_through()) => Ok(()),
        None => Err("its decision does not let the request through".into()),
    }
}

fn is_head_of(head: &TreeHead, log: &Tree) -> Result<(), String> {
    let size = head.size().ok_or("the tree head gives no size")?;
    match log.root_at(size) {
        Some(root) if head.has_root(root) => Ok(()),
        Some(_) => Err(format!("its first {size} leaves have another root")),
        None => Err(format!("it has {} leaves, and the tree head counts {size}", log.size())),
    }
}
