//! Keeping a policy from overflowing the stack, which would end the process.
//!
//! Cedar measures the depth of an expression, chains of operators and attributes included, before it recurses over
//! it. But it first builds a tree of whatever is nested in the text, so that nesting is measured here.

use std::panic::resume_unwind;
use std::thread;

use cedar_policy_core::ast::{Expr, ExprKind};

use crate::files::{KB, MB};

pub const MAX_BYTES: usize = 4 * MB;
/// Each bracket, `if`, operator and attribute that an expression stands within is a level.
pub const MAX_DEPTH: usize = 500;

/// Runs what recurses over a policy, such as Cedar's validator, with stack enough for the deepest one.
pub fn with_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if stacker::remaining_stack().is_some_and(|left| left >= 128 * MB) {
        return work();
    }
    // A thread's stack is only reserved. Windows would commit all of one that stacker grows.
    thread::scope(|scope| {
        let deep = thread::Builder::new().stack_size(256 * MB).spawn_scoped(scope, work);
        deep.expect("a thread can be started").join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}

/// The same for an evaluation, which for an ordinary policy needs no new stack.
pub(super) fn with_stack_for<T>(depth: usize, work: impl FnOnce() -> T) -> T {
    let level = if cfg!(debug_assertions) { 64 * KB } else { 8 * KB };
    let needed = 512 * KB + depth * level;
    stacker::maybe_grow(needed, needed, work)
}

/// The offset of the first bracket or `if` that is nested too deeply.
pub(super) fn too_nested(text: &str) -> Option<usize> {
    const IF: u8 = b'i';
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    // What would close each open level. An `if` ends with whatever holds it.
    let mut open = Vec::new();
    let mut bytes = text.bytes().enumerate().peekable();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => {
                while let Some((_, byte)) = bytes.next().filter(|(_, byte)| *byte != b'"') {
                    bytes.next_if(|_| byte == b'\\');
                }
            }
            b'/' if text[at..].starts_with("//") => while bytes.next_if(|(_, b)| !b"\r\n".contains(b)).is_some() {},
            b'(' => open.push(b')'),
            b'[' => open.push(b']'),
            b'{' => open.push(b'}'),
            b')' | b']' | b'}' | b',' => {
                while open.pop_if(|closer| *closer == IF).is_some() {}
                open.pop_if(|closer| *closer == byte);
            }
            _ if is_word(&byte) => {
                let rest = std::iter::from_fn(|| bytes.next_if(|(_, byte)| is_word(byte))).count();
                open.extend((&text[at..=at + rest] == "if").then_some(IF));
            }
            _ => {}
        }
        if open.len() > MAX_DEPTH {
            return Some(at);
        }
    }
    None
}

pub(super) fn depth(expr: &Expr) -> usize {
    1 + operands(expr).into_iter().map(depth).max().unwrap_or(0)
}

/// The expressions directly within one.
pub(super) fn operands(expr: &Expr) -> Vec<&Expr> {
    match expr.expr_kind() {
        ExprKind::Lit(_) | ExprKind::Var(_) | ExprKind::Slot(_) | ExprKind::Unknown(_) => Vec::new(),
        ExprKind::If { test_expr, then_expr, else_expr } => vec![test_expr, then_expr, else_expr],
        ExprKind::And { left, right } | ExprKind::Or { left, right } => vec![left, right],
        ExprKind::BinaryApp { arg1, arg2, .. } => vec![arg1, arg2],
        ExprKind::UnaryApp { arg: expr, .. }
        | ExprKind::GetAttr { expr, .. }
        | ExprKind::HasAttr { expr, .. }
        | ExprKind::ExtHasAttr { expr, .. }
        | ExprKind::Like { expr, .. }
        | ExprKind::Is { expr, .. } => vec![expr],
        ExprKind::ExtensionFunctionApp { args: items, .. } | ExprKind::Set(items) => items.iter().collect(),
        ExprKind::Record(members) => members.values().collect(),
    }
}
