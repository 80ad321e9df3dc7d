//! From a file's text to a [`Policy`], or to the faults for which the door would refuse it.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use cedar_policy::PolicySet;
use cedar_policy_core::ast::{self, ActionConstraint};
use cedar_policy_core::parser::Loc;
use miette::Diagnostic;
use sha2::{Digest, Sha256};

use super::limits::{self, MAX_BYTES, MAX_DEPTH, with_stack};
use super::{Policy, Rule, Scope};
use crate::error::{Code, Error, Place, Result};
use crate::files;

/// A reason why a text is no policy.
#[derive(Debug, Clone)]
pub struct LoadError {
    pub span: Range<usize>,
    pub message: String,
    pub fix: String,
    pub is_template: bool,
}

impl Policy {
    pub fn load(path: &Path) -> Result<Self> {
        let text = Self::read(path)?;
        Self::parse(path, &text).map_err(|faults| faults[0].to_error(path, &text))
    }

    pub fn read(path: &Path) -> Result<String> {
        files::read_exact_text(path, MAX_BYTES)
    }

    /// A door does not decide with a policy that has no rule.
    pub fn unless_empty(self, path: &Path) -> Result<Self> {
        if self.rules.is_empty() {
            return Err(Error::new(Code::PolicyInvalid, format!("The policy in {} is empty.", path.display()))
                .cause("it has no rule, as after a save that failed")
                .hint("save it again; to deny every request, write `forbid (principal, action, resource);`"));
        }
        Ok(self)
    }

    /// On failure there is at least one fault, and they are in the order of the file.
    pub fn parse(path: &Path, text: &str) -> Result<Self, Vec<LoadError>> {
        if text.starts_with('\u{feff}') {
            let message = "the file starts with a byte-order mark, which Cedar does not read";
            return Err(vec![LoadError::new(0..3, message, "save it as UTF-8 without BOM")]);
        }
        if let Some(at) = limits::too_nested(text) {
            return Err(vec![LoadError::too_deep(at..at + 1)]);
        }
        let mut parsed = with_stack(|| {
            let set = PolicySet::from_str_with_depth_limit(text, MAX_DEPTH)
                .map_err(|errors| errors.iter().map(LoadError::of_cedar).collect::<Vec<_>>())?;
            let templates: Vec<_> = set.templates().map(|template| LoadError::template(template.as_ref())).collect();
            if templates.is_empty() { Ok(Self::index(path, text, set)) } else { Err(templates) }
        });
        if let Err(faults) = &mut parsed {
            faults.sort_by_key(|fault| fault.span.start);
        }
        parsed
    }

    fn index(path: &Path, text: &str, set: PolicySet) -> Self {
        let mut asts: Vec<&ast::Policy> = set.policies().map(AsRef::as_ref).collect();
        asts.sort_by_key(|ast| span(ast.loc()).start);
        let mut rules = Vec::new();
        let mut by_route = HashMap::<_, Scope>::new();
        let mut on_every_route = Scope::default();
        let (mut line, mut counted) = (1, 0);
        for (position, ast) in asts.into_iter().enumerate() {
            let span = span(ast.loc());
            line += text[counted..span.start].matches('\n').count();
            counted = span.start;
            if matches!(ast.action_constraint(), ActionConstraint::Any) {
                on_every_route.positions.push(position);
            }
            for action in ast.action_constraint().iter_euids() {
                by_route.entry(AsRef::<str>::as_ref(action.eid()).to_owned()).or_default().positions.push(position);
            }
            rules.push(Rule { id: ast.id().to_string(), ast: ast.clone(), span, line, condition: ast.condition() });
        }
        let depth = rules.iter().map(|rule| limits::depth(&rule.condition)).max().unwrap_or(0);
        let digest = hex::encode(Sha256::digest(text));
        Self { path: path.into(), text: text.into(), digest, set, rules, by_route, on_every_route, depth }
    }
}

impl LoadError {
    fn new(span: Range<usize>, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { span, message: message.into(), fix: fix.into(), is_template: false }
    }

    fn too_deep(span: Range<usize>) -> Self {
        Self::new(
            span,
            format!("the expression is more than {MAX_DEPTH} levels deep, counting each bracket, `if` and operator"),
            "split the policy, or write a long chain of || as a set: [\"a\", \"b\"].contains(x)",
        )
    }

    fn template(template: &ast::Template) -> Self {
        let slot = template.slots().next().and_then(|slot| slot.loc.as_ref());
        let message = "this is a template, and the door refuses a file that holds one";
        let fix = "put an entity such as Agent::\"name\" in place of the slot";
        Self { is_template: true, ..Self::new(span(slot.or(template.loc())), message, fix) }
    }

    fn of_cedar(error: &cedar_policy::ParseError) -> Self {
        let label = error.labels().and_then(|mut labels| labels.next());
        let span = label.as_ref().map_or(0..0, |label| label.offset()..label.offset() + label.len());
        let message = error.to_string();
        if message.starts_with("expression depth") {
            return Self::too_deep(span);
        }
        let advice = error.help().map(|help| help.to_string()).or_else(|| Some(label?.label()?.into()));
        Self::new(span, message, advice.unwrap_or_else(|| "correct the Cedar at this place".into()))
    }

    pub fn to_error(&self, path: &Path, text: &str) -> Error {
        let place = Place { file: files::name(path), text: text.into(), span: self.span.clone() };
        Error::new(Code::PolicyInvalid, "The policy is not valid.").cause(&self.message).hint(&self.fix).at(place)
    }
}

pub(super) fn span(loc: Option<&Loc>) -> Range<usize> {
    loc.map_or(0..0, |loc| loc.start()..loc.end())
}
