//! The fixes for habits from other languages, where Cedar would only list the tokens that it expected.

use crate::lint::Span;

/// The text round a syntax error, without white space at the joins.
struct Surroundings<'a> {
    before: &'a str,
    marked: &'a str,
    /// From the start of what is marked.
    onward: &'a str,
}

/// Whether the error is of this habit, and the fix. The first that fits is taken.
type Habit = (fn(&Surroundings) -> bool, &'static str);

const HABITS: [Habit; 25] = [
    (
        |at| at.follows("if") && at.before.trim_end_matches("if").trim_end().ends_with(OPERATORS),
        "after an operator, put the `if` in brackets: `a && (if b then c else d)`",
    ),
    (
        |at| at.marked.starts_with(is_digit) && at.before.strip_suffix('.').is_some_and(|it| it.ends_with(is_digit)),
        "Cedar has only whole numbers: count in minor units, such as cents",
    ),
    (
        |at| {
            at.before.ends_with(is_digit)
                && at.onward.strip_prefix([',', '_']).is_some_and(|it| it.starts_with(is_digit))
        },
        "write the number with digits alone, and a list as `[1, 2].contains(x)`",
    ),
    (|at| at.is(&["&&", "and"]) && at.before.ends_with('}'), "put nothing between clauses: every `when` must hold"),
    (
        |at| at.is(&["and", "or", "AND", "OR"]) || at.marked.is_empty() && at.onward.starts_with(['&', '|']),
        "write `&&` for and, and `||` for or",
    ),
    (
        |at| at.is(&["not", "NOT", "!"]) || at.follows("not") || at.follows("NOT") || at.marked.starts_with("not ("),
        "negate a whole test with `!` and brackets, as in `!(path like \"/api/*\")`",
    ),
    (
        |at| at.calls(&MATCHERS) || at.is(&MATCHERS) || at.onward.starts_with('~'),
        "match text with `like`, as in `path like \"/api/*\"`; its only wildcard is `*`",
    ),
    (|at| at.is(&["contains"]), "write `set.contains(x)` for a set, and `text like \"*x*\"` for a string"),
    (
        |at| at.is(&["=", "<", ">"]) && at.before.ends_with(['=', '<']),
        "Cedar compares with `==`, `!=`, `<`, `<=`, `>` and `>=`",
    ),
    (|at| at.onward.starts_with(['“', '”', '‘', '’', '`']), "put a string in straight double quotes"),
    (
        |at| at.onward.starts_with('#') || at.onward.starts_with('*') && at.before.ends_with('/'),
        "start each line of a comment with `//`",
    ),
    (
        |at| at.marked.is_empty() && at.onward.starts_with('?'),
        "write `(if a then b else c)`, and guard a read with `has`",
    ),
    (|at| at.is(&["elif", "elsif", "elseif"]), "write `else if`"),
    (|at| at.is(&["null", "nil", "None", "undefined"]), "Cedar has no null: test for an attribute with `has`"),
    (|at| at.is(&["True", "False", "TRUE", "FALSE"]), "write `true` and `false` in lower case"),
    (|at| at.is(&["between", "BETWEEN"]), "write two comparisons: `x >= 1 && x <= 5`"),
    (|at| at.is(&["has"]), "write the owner first, as in `context has grant`"),
    (
        |at| at.calls(&["toLowerCase", "toUpperCase", "lower", "upper", "trim"]),
        "Cedar cannot change a string: list each spelling, as in `[\"a\", \"A\"].contains(x)`",
    ),
    (
        |at| at.calls(&["length", "size", "len", "count"]),
        "Cedar cannot count: a set has only `isEmpty()` and `contains`",
    ),
    (
        |at| at.before.strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphabetic)) && !at.marked.is_empty(),
        QUOTE_THE_NAME,
    ),
    (|at| at.follows("has") && at.marked.contains('-'), QUOTE_THE_NAME),
    (|at| at.is(&["("]) && at.follows_clause(), "put the condition in braces: `when { … }`"),
    (|at| at.is(&["{"]) && at.follows_clause(), "remove the `;` before this clause: one `;` ends the whole policy"),
    (|at| at.is(&[":"]) && at.onward.starts_with(":\""), "write an entity with two colons: `Agent::\"name\"`"),
    (|at| at.is(&[","]) && at.is_in_list_after_in(), "write a list in square brackets: `[\"a\", \"b\"].contains(x)`"),
];

const OPERATORS: [char; 9] = ['&', '|', '!', '=', '<', '>', '+', '-', '*'];
const MATCHERS: [&str; 8] =
    ["startsWith", "endsWith", "startswith", "endswith", "includes", "matches", "match", "like"];
const QUOTE_THE_NAME: &str = "quote a name that holds `-`: `headers has \"user-agent\"`, and `headers[\"user-agent\"]`";

pub fn fix(text: &str, fault: &Span) -> Option<&'static str> {
    let place = Surroundings {
        before: text.get(..fault.start)?.trim_end(),
        marked: text.get(fault.clone())?,
        onward: text.get(fault.start..)?,
    };
    HABITS.iter().find(|(fits, _)| fits(&place)).map(|(_, fix)| *fix)
}

impl Surroundings<'_> {
    fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.marked)
    }

    fn follows(&self, word: &str) -> bool {
        self.before.strip_suffix(word).is_some_and(|rest| !rest.ends_with(|it: char| it.is_alphanumeric() || it == '_'))
    }

    fn follows_clause(&self) -> bool {
        self.follows("when") || self.follows("unless")
    }

    fn calls(&self, methods: &[&str]) -> bool {
        methods.iter().any(|method| self.marked.contains(&format!(".{method}(")))
    }

    fn is_in_list_after_in(&self) -> bool {
        self.before.rsplit_once('(').is_some_and(|(start, _)| start.trim_end().ends_with(" in"))
    }
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
