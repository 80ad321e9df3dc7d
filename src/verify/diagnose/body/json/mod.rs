//! Guesses at how a JSON body was written when it was signed.

mod style;
mod tree;

use indexmap::IndexSet;
use style::{
    ASCII, CALLERS_OWN, ESCAPES, Escapes, KEPT, LAYOUTS, Numbers, Order, RAW, Style, is_usual_document, usual_rank,
};
use tree::{Node, Text};

use super::{HasBody, MAX_BYTES};
use crate::verify::cause::{self, Cause};
use crate::verify::diagnose::search::{Guesses, Odds, permutations};

const MAX_PERMUTED_KEYS: usize = 6;
/// How many values are each tried as the only one that changed.
const MAX_SINGLED_OUT: usize = 16;

pub(super) fn rewrite<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let Some((text, tree)) = seen.text().and_then(|text| Some((text, Node::parse(text)?))) else { return };
    let mut features = Features::default();
    features.collect(&tree, false, 0);
    let mut guess = |odds: Odds, style: Style<'_>| {
        // Indenting a deep document can make it hundreds of times as long.
        if style.layout.indent.is_some_and(|indent| indent.len() * features.indents > MAX_BYTES) {
            return;
        }
        guesses.sweeping(
            odds,
            format_args!("the body was parsed and written out again; the signed form was {style}"),
            |it| {
                let mut written = String::with_capacity(text.len());
                style.write(&tree, 0, false, &mut written);
                it.set_body(written);
            },
        );
    };
    let escapes = ESCAPES.into_iter().enumerate().filter(|(_, escapes)| features.is_changed_by(*escapes));
    for (order, order_odds) in [
        (Order::Kept, Odds::Likely),
        (Order::Sorted, Odds::Likely),
        (Order::Usual(&[]), Odds::Likely),
        (Order::ByLength, Odds::Remote),
    ] {
        for numbers in [Numbers::Kept, Numbers::Shortest, Numbers::WithFraction, Numbers::TwoPlaces]
            .into_iter()
            .filter(|numbers| features.has(*numbers))
        {
            for (escapes_rank, escapes) in escapes.clone() {
                for (layout_rank, layout) in LAYOUTS.into_iter().enumerate() {
                    let oddities = [
                        layout_rank >= 3,
                        escapes_rank >= 3,
                        matches!(numbers, Numbers::WithFraction | Numbers::TwoPlaces),
                    ]
                    .into_iter()
                    .filter(|odd| *odd)
                    .count();
                    let odds = [Odds::Likely, Odds::Rare, Odds::Remote, Odds::Remote][oddities].max(order_odds);
                    guess(odds, Style { layout, escapes, order, numbers });
                }
            }
        }
    }
    for integer in &features.integers {
        for (layout, escapes) in [(LAYOUTS[0], RAW), (LAYOUTS[1], ASCII)] {
            for fraction in [".0", ".00"] {
                let numbers = Numbers::OneWithFraction(integer.as_ptr(), fraction);
                guess(Odds::Remote, Style { layout, escapes, order: Order::Kept, numbers });
            }
        }
    }
    if (2..=MAX_PERMUTED_KEYS).contains(&features.other_keys.len()) {
        for keys in permutations(&Vec::from_iter(features.other_keys.iter().copied())) {
            guess(
                Odds::Remote,
                Style { layout: LAYOUTS[0], escapes: RAW, order: Order::Usual(&keys), numbers: Numbers::Kept },
            );
        }
    }
}

/// An unquoted shell variable turns each line end, with its indent, into one space.
pub(super) fn unflatten<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let is_flat =
        |text: &&str| (text.starts_with("{ \"") || text.starts_with("[ {")) && !text.trim_end().contains('\n');
    let Some((text, tree)) = seen.text().filter(is_flat).and_then(|text| Some((text, Node::parse(text)?))) else {
        return;
    };
    let mut features = Features::default();
    features.collect(&tree, false, 0);
    for layout in LAYOUTS[2..5].iter().filter(|_| 4 * features.indents <= MAX_BYTES) {
        let mut written = String::with_capacity(text.len());
        Style { layout: *layout, escapes: KEPT, order: Order::Kept, numbers: Numbers::Kept }.write(
            &tree,
            0,
            false,
            &mut written,
        );
        if written.split_ascii_whitespace().eq(text.split_ascii_whitespace()) {
            for ending in ["", "\n"] {
                guesses
                    .shown("the body's line ends and indents became spaces, as in an unquoted shell variable", |it| {
                        it.set_body([&written, ending].concat())
                    });
            }
        }
    }
}

/// What a document shows of having been parsed and written again.
pub(super) fn clue(text: &str) -> Option<Cause> {
    /// Fewer are too often in order by chance.
    const MIN_SORTED_KEYS: usize = 6;
    let tree = Node::parse(text)?;
    let mut waiting = vec![&tree];
    let mut most_keys = 0;
    let mut is_sorted = true;
    let mut is_by_length = true;
    while let Some(node) = waiting.pop() {
        match node {
            Node::Bare(word) if is_rounded(word) => {
                return Some(
                    cause::JSON_VALUES
                        .observed("the body has a number past 2^53 that looks rounded, as JavaScript leaves one"),
                );
            }
            Node::Bare(_) | Node::Text(_) => {}
            Node::Array(items) => waiting.extend(items),
            Node::Object(members) => {
                most_keys = most_keys.max(members.len());
                is_sorted &= members.is_sorted_by_key(|(key, _)| &key.meant);
                is_by_length &= members.is_sorted_by_key(|(key, _)| (key.meant.len(), &key.meant));
                waiting.extend(members.iter().map(|(_, value)| value));
            }
        }
    }
    let how = if is_sorted { "by name, as a Go map or `jq -S`" } else { "by length, as a database's JSON column" };
    ((is_sorted || is_by_length) && most_keys >= MIN_SORTED_KEYS).then(|| {
        cause::JSON_REWRITTEN
            .observed(format!("the body's keys are sorted {how} leaves them, so it may have been rewritten"))
    })
}

/// Whether a number is too long for a float, and yet just as a float prints.
fn is_rounded(word: &str) -> bool {
    word.parse::<f64>().is_ok_and(|number| {
        number.is_finite() && number.abs() > 2_f64.powi(53) && ryu_js::Buffer::new().format(number) == word
    })
}

/// A library's doing, but the values differ, so none of this is proof.
pub(super) fn change_values<T: HasBody>(seen: &T, guesses: &mut Guesses<'_, T>) {
    let Some(text) = seen.text().filter(|_| guesses.wants(Odds::Rare)) else { return };
    const EMPTY: &str = "an empty object became an empty list, as in PHP and Lua";
    guesses.unprovable(EMPTY, |it| it.set_body(text.replace("[]", "{}")));
    for (start, _) in text.match_indices("[]").take(MAX_SINGLED_OUT) {
        guesses.unprovable(EMPTY, |it| it.set_body([&text[..start], "{}", &text[start + 2..]].concat()));
    }
    const BLANK: &str = "an empty string became null, as Laravel's middleware makes it";
    guesses.unprovable(BLANK, |it| it.set_body(text.replace(":null", ":\"\"")));
    for (start, _) in text.match_indices("null").take(MAX_SINGLED_OUT) {
        guesses.long_shot(BLANK, |it| it.set_body([&text[..start], "\"\"", &text[start + 4..]].concat()));
    }
    const ZONES: [&str; 3] = [".000Z\"", "+00:00\"", "Z\""];
    if let Some(sent) = ZONES.into_iter().find(|zone| text.contains(zone)) {
        for signed in ZONES {
            guesses.unprovable("the body's dates were parsed and written in another form", |it| {
                it.set_body(text.replace(sent, signed))
            });
        }
    }
    let Some(mut tree) = text.contains("null").then(|| Node::parse(text)).flatten() else { return };
    if tree.remove_null_members() {
        guesses.unprovable("the body has null members that the signed one lacked", |it| {
            let style = Style { layout: LAYOUTS[0], escapes: KEPT, order: Order::Kept, numbers: Numbers::Kept };
            let mut written = String::with_capacity(text.len());
            style.write(&tree, 0, false, &mut written);
            it.set_body(written);
        });
    }
}

/// What a document holds, so that styles which would not change it are not tried.
#[derive(Default)]
struct Features<'a> {
    ascii: std::collections::HashSet<char>,
    beyond_ascii: bool,
    has_escapes: bool,
    /// The first few.
    integers: Vec<&'a str>,
    /// The sum of every value's depth.
    indents: usize,
    has_fractions: bool,
    /// Keys whose order is not known.
    other_keys: IndexSet<&'a str>,
}

impl<'a> Features<'a> {
    fn collect(&mut self, node: &'a Node<'a>, is_callers: bool, depth: usize) {
        self.indents += depth;
        match node {
            Node::Bare(word) if word.parse::<i64>().is_ok() => {
                self.integers.extend((self.integers.len() < MAX_SINGLED_OUT).then_some(word))
            }
            Node::Bare(word) => self.has_fractions |= word.contains('.'),
            Node::Text(text) => self.note(text),
            Node::Array(items) => items.iter().for_each(|item| self.collect(item, is_callers, depth + 1)),
            Node::Object(members) => {
                let is_callers = is_callers || (depth == 0 && !is_usual_document(members));
                for (key, value) in members {
                    self.note(key);
                    if members.len() > 1
                        && self.other_keys.len() <= MAX_PERMUTED_KEYS
                        && (is_callers || usual_rank(&key.meant).is_none())
                    {
                        self.other_keys.insert(&key.meant);
                    }
                    self.collect(value, is_callers || CALLERS_OWN.contains(&&*key.meant), depth + 1);
                }
            }
        }
    }

    fn note(&mut self, text: &Text<'_>) {
        self.beyond_ascii |= !text.meant.is_ascii();
        self.has_escapes |= text.written.contains('\\');
        self.ascii.extend("/<>&='+`\"\u{2028}\u{2029}".chars().filter(|character| text.meant.contains(*character)));
    }

    fn is_changed_by(&self, escapes: Escapes) -> bool {
        match escapes {
            _ if escapes == RAW => true,
            _ if escapes == KEPT => self.has_escapes,
            Escapes { also, beyond_ascii, .. } => {
                (beyond_ascii && self.beyond_ascii) || also.chars().any(|character| self.ascii.contains(&character))
            }
        }
    }

    fn has(&self, numbers: Numbers) -> bool {
        match numbers {
            Numbers::Kept => true,
            Numbers::Shortest | Numbers::TwoPlaces => self.has_fractions,
            Numbers::WithFraction | Numbers::OneWithFraction(..) => !self.integers.is_empty(),
        }
    }
}
