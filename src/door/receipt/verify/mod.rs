//! Checking a receipt with nothing but public keys. It is valid when every check that applies to it passes.

mod check;
mod claims;
mod proofs;
mod structure;

pub use check::{Check, Name};

use super::Receipt;
use super::restore::Restored;
use super::statement::{PAYLOAD_TYPE, RECEIPT_TYPE};
use crate::door::dsse;
use crate::door::json::Json;
use crate::door::keys::{CaptureKey, VerifyingKey};
use crate::door::log::merkle::Tree;

#[derive(Default)]
pub struct Verifier {
    pub issuer_keys: Vec<VerifyingKey>,
    pub principal_keys: Vec<VerifyingKey>,
    pub log_keys: Vec<VerifyingKey>,
    pub log: Option<Tree>,
    pub log_id: Option<String>,
    pub capture_key: Option<CaptureKey>,
}

#[derive(Debug, Default)]
pub struct Report {
    pub checks: Vec<Check>,
    /// What it says, once it is known to be a receipt that an issuer signed.
    pub receipt: Option<Restored>,
}

impl Verifier {
    pub fn verify(&self, bundle: &Json, disclosure: Option<&Json>) -> Report {
        let mut report = Report::default();
        report.receipt = self.run(&mut report, bundle, disclosure);
        report
    }

    fn run(&self, report: &mut Report, bundle: &Json, disclosure: Option<&Json>) -> Option<Restored> {
        let envelope = &bundle["envelope"];
        let signed = report.check(Name::Signature, dsse::verify(envelope, &self.issuer_keys))?;
        let (statement, predicate) = (&signed.payload, &signed.payload["predicate"]);
        report.check(Name::PayloadType, has_types(envelope, statement, RECEIPT_TYPE))?;
        report.check(Name::Structure, structure::check(predicate))?;
        let receipt = &Receipt::new(predicate);
        claims::issuer(report, receipt, signed.keyid);
        claims::principal(report, receipt, &self.principal_keys);
        if let Some(named) = disclosure.and_then(|disclosure| disclosure.get("receiptId")) {
            report.require(Name::Disclosure, named == receipt.id, || format!("it is for receipt {named}"));
        }
        let restored = Restored::new(predicate, disclosure, self.capture_key.as_ref());
        claims::values(report, statement, receipt, &restored);
        claims::decision(report, &restored.view());
        self.authorization(report, bundle, predicate, signed.keyid);
        self.inclusion(report, bundle);
        Some(restored)
    }
}

impl Report {
    pub fn is_valid(&self) -> bool {
        self.failures().next().is_none()
    }

    pub fn failures(&self) -> impl Iterator<Item = (&Name, &str)> {
        self.checks.iter().filter_map(|check| Some((&check.name, check.outcome.as_ref().err()?.as_str())))
    }

    /// Records a check, and hands on what it found.
    fn check<T>(&mut self, name: Name, outcome: Result<T, String>) -> Option<T> {
        self.checks.push(Check { name, outcome: outcome.as_ref().map(drop).map_err(String::clone) });
        outcome.ok()
    }

    fn require(&mut self, name: Name, holds: bool, why_not: impl FnOnce() -> String) {
        self.check(name, holds.then_some(()).ok_or_else(why_not));
    }
}

fn has_types(envelope: &Json, statement: &Json, predicate_type: &str) -> Result<(), String> {
    for (found, wanted) in [(&envelope["payloadType"], PAYLOAD_TYPE), (&statement["predicateType"], predicate_type)] {
        if *found != wanted {
            return Err(format!("its type is {found}, not \"{wanted}\""));
        }
    }
    Ok(())
}
