//! Checking a receipt with nothing but public keys. It is valid when every check that applies to it passes.

mod check;
mod claims;
mod proofs;
mod structure;

pub use check::{Check, Name};

use std::path::PathBuf;

use super::restore::Restored;
use super::statement::{PAYLOAD_TYPE, RECEIPT_TYPE};
use super::{Receipt, earlier_keys};
use crate::door::config::ConfigFile;
use crate::door::dsse;
use crate::door::json::{Json, object};
use crate::door::keys::{CaptureKey, VerifyingKey};
use crate::door::log::merkle::Tree;
use crate::error::Result;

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
    /// Trusts what a door trusts, and the door itself. It reads no log.
    pub fn of_door(door: &ConfigFile) -> Result<Self> {
        let config = &door.config;
        let load = |key, paths: &[PathBuf]| {
            VerifyingKey::load_all(paths.iter().map(|path| door.resolve(path))).map_err(|error| door.blame(key, error))
        };
        // An auditor's copy of the folder has the public key and not the private one.
        let private = &config.identity.key_file;
        let public = Some(private.with_extension("pub"));
        let public = public.filter(|public| !door.resolve(private).exists() && door.resolve(public).exists());
        let mut issuer_keys = load("identity.keyFile", &[public.unwrap_or(private.clone())])?;
        for key in issuer_keys.clone() {
            issuer_keys.extend(earlier_keys::load(door, &key)?);
        }
        Ok(Self {
            issuer_keys,
            principal_keys: load("trustedPrincipalKeys", &config.trusted_principal_keys)?,
            log_keys: load("log.keys", config.log.as_ref().map_or(&[], |log| &log.keys))?,
            log_id: config.log.as_ref().and_then(|log| log.log_id.clone()),
            ..Self::default()
        })
    }

    /// Who may sign a tree head.
    pub fn head_keys(&self) -> Vec<VerifyingKey> {
        [&self.log_keys[..], &self.issuer_keys].concat()
    }

    pub fn verify(&self, bundle: &Json, disclosure: Option<&Json>) -> Report {
        let mut report = Report::default();
        report.receipt = self.run(&mut report, bundle, disclosure);
        if report.receipt.is_some() {
            self.inclusion(&mut report, bundle);
        }
        report
    }

    /// All but the proof, for a receipt that was read from a log of `size` leaves.
    pub fn verify_entry(&self, envelope: &Json, index: u64, size: u64) -> Report {
        let bundle =
            object! { "envelope": envelope.clone(), "inclusion": object! { "leafIndex": index, "treeSize": size } };
        let mut report = Report::default();
        report.receipt = self.run(&mut report, &bundle, None);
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
