//! Capture rules: which values a receipt shows, and which it replaces with commitments.

use std::collections::HashMap;
use std::sync::Arc;

use secrecy::ExposeSecret;

use super::commitment::{Opening, REST, Salt, Site, path_key, salted_digest};
use crate::door::config::{CaptureMode, CaptureRule, CaptureSide, Config};
use crate::door::json::{Json, Object, Text, object};
use crate::door::keys::CaptureKey;
use crate::door::service::Secrets;
use crate::error::{Code, Error, Result};

pub struct Rules {
    by_route: HashMap<String, Arc<Rule>>,
    otherwise: Arc<Rule>,
}

/// A rule with every side decided.
struct Rule {
    mode: CaptureMode,
    args: CaptureSide,
    facts: CaptureSide,
    result: CaptureSide,
    /// There whenever the mode is encrypted.
    key: Option<CaptureKey>,
}

/// One receipt's rule, and what it has withheld so far.
pub struct Capture {
    rule: Arc<Rule>,
    receipt_id: String,
    withheld: Vec<Path>,
    /// Of the commitments that do not carry their own.
    salts: Vec<(Path, Salt)>,
}

#[derive(Clone, Copy)]
pub enum Side {
    Args,
    Facts,
    Result,
}

type Path = &'static [&'static str];

const CLEAR_BY_DEFAULT: [&str; 5] = ["method", "path", "headers", "bodyBytes", "bodyOversized"];

impl Rules {
    pub fn new(config: &Config, secrets: Secrets) -> Result<Self> {
        let load = |variable| CaptureKey::read(secrets(variable)?.expose_secret(), variable);
        let key = config.capture_key_env.as_deref().map(load).transpose()?;
        let mut by_route = HashMap::new();
        for (route, rule) in &config.capture {
            let rule = Rule::new(rule, key.clone());
            if rule.mode == CaptureMode::Encrypted && key.is_none() {
                return Err(Error::new(Code::ConfigInvalid, format!("Cannot encrypt what \"{route}\" captures."))
                    .cause("door.json has no captureKeyEnv")
                    .hint("name a variable that holds a key from `openssl rand -hex 32`"));
            }
            by_route.insert(route.clone(), Arc::new(rule));
        }
        let otherwise = by_route.get("*").cloned().unwrap_or_else(|| Rule::private_default().into());
        Ok(Self { by_route, otherwise })
    }

    pub fn begin(&self, route: &str, receipt_id: &str) -> Capture {
        let rule = self.by_route.get(route).unwrap_or(&self.otherwise).clone();
        Capture { rule, receipt_id: receipt_id.into(), withheld: Vec::new(), salts: Vec::new() }
    }
}

impl Rule {
    fn new(rule: &CaptureRule, key: Option<CaptureKey>) -> Self {
        let mode = rule.sides().map(|(_, side)| side.mode).max().unwrap_or(CaptureMode::Clear);
        let side = |given: &Option<CaptureSide>| given.clone().unwrap_or(CaptureSide { mode, clear: Vec::new() });
        Self { mode, args: side(&rule.args), facts: side(&rule.facts), result: side(&rule.result), key }
    }

    fn private_default() -> Self {
        let args = CaptureSide { mode: CaptureMode::Digest, clear: CLEAR_BY_DEFAULT.map(String::from).into() };
        let clear = || CaptureSide { mode: CaptureMode::Clear, clear: Vec::new() };
        Self { mode: args.mode, args, facts: clear(), result: clear(), key: None }
    }
}

impl Capture {
    /// Withholds a side's private fields in place, and gives the salt if there were any.
    pub fn side(&mut self, side: Side, value: &mut Json) -> Option<Salt> {
        let (terms, path): (_, Path) = match side {
            Side::Args => (&self.rule.args, &["request", "args", REST]),
            Side::Facts => (&self.rule.facts, &["facts", "arrival", "value", REST]),
            Side::Result => (&self.rule.result, &["execution", "result", REST]),
        };
        let fields = value.as_object_mut().filter(|_| terms.mode != CaptureMode::Clear)?;
        let rest = fields.split_off(|name| !terms.clear.iter().any(|clear| name.as_str() == Some(clear)));
        if rest.is_empty() {
            return None;
        }
        let (commitment, salt) = self.withhold(path, rest.into(), terms.mode);
        fields.insert(Text::literal(REST), commitment);
        Some(salt)
    }

    /// The same, giving the digest of the whole value.
    pub fn side_with_digest(&mut self, side: Side, value: &mut Json) -> String {
        let whole = value.canonical();
        salted_digest(self.side(side, value).as_slice(), &whole)
    }

    /// A value outside the sides, which any private rule withholds.
    pub fn value(&mut self, path: Path, value: impl Into<Json>) -> Json {
        match self.rule.mode {
            CaptureMode::Clear => value.into(),
            mode => self.withhold(path, value.into(), mode).0,
        }
    }

    /// The predicate's `capture`.
    pub fn note(&self) -> Option<Json> {
        let paths: Vec<_> = self.withheld.iter().map(|path| path.to_vec()).collect();
        (!paths.is_empty()).then(|| object! { "mode": Json::of(&self.rule.mode), "withheld": paths })
    }

    pub fn salt_count(&self) -> usize {
        self.salts.len()
    }

    pub fn salts(&self) -> Json {
        let salts: Object = self.salts.iter().map(|(path, salt)| (path_key(path), hex::encode(salt))).collect();
        object! { "receiptId": &self.receipt_id, "salts": salts }
    }

    fn withhold(&mut self, path: Path, value: Json, mode: CaptureMode) -> (Json, Salt) {
        let opening = Opening::new(value);
        let (salt, key) = (opening.salt, self.rule.key.as_ref().filter(|_| mode == CaptureMode::Encrypted));
        self.withheld.push(path);
        if key.is_none() {
            self.salts.push((path, salt));
        }
        (opening.commit(key, Site { receipt_id: &self.receipt_id, path }), salt)
    }
}
