//! Paths into JSON as people type them: `refundId`, `$.a.b[0]`, `/a/b/0`, `items[*].at`.

use std::fmt;
use std::str::FromStr;

use super::difference::{Path, Segment};

/// It displays as it was typed.
#[derive(Debug, Clone)]
pub struct PathPattern {
    typed: String,
    parts: Vec<Part>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Part {
    Exact(Segment),
    /// A member's name or an item's index, in which `*` stands for any text.
    Glob(String),
    /// Any number of steps.
    Descent,
}

impl PathPattern {
    /// Whether it names the value at `path`, or one that holds that value.
    pub fn covers(&self, path: &Path) -> bool {
        let steps = &path.0;
        // Each depth to which the parts so far can lead, in rising order.
        let mut depths = vec![0];
        for part in &self.parts {
            depths = match (part, depths.first()) {
                (Part::Descent, Some(&least)) => (least..=steps.len()).collect(),
                _ => {
                    let fits = |depth: &usize| steps.get(*depth).is_some_and(|step| part.fits(step));
                    depths.into_iter().filter(fits).map(|depth| depth + 1).collect()
                }
            };
        }
        !depths.is_empty()
    }
}

impl FromStr for PathPattern {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let typed = typed.trim_matches(|c: char| c == '`' || c.is_whitespace());
        let parts = match (typed.strip_prefix('/'), typed.strip_prefix('$')) {
            (Some(pointer), _) => {
                pointer.split('/').map(|name| Part::Glob(name.replace("~1", "/").replace("~0", "~"))).collect()
            }
            (_, Some(rest)) if rest.is_empty() || rest.starts_with(['.', '[']) => dotted(rest)?,
            _ => [vec![Part::Descent], dotted(typed)?].concat(),
        };
        if !parts.iter().any(Part::is_specific) {
            return Err("that would leave nothing to compare; name a member, as in `refundId` or `$.amount.value`");
        }
        Ok(Self { typed: typed.into(), parts })
    }
}

impl fmt::Display for PathPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.typed)
    }
}

impl Part {
    fn fits(&self, step: &Segment) -> bool {
        match (self, step) {
            (Self::Exact(exact), _) => exact == step,
            (Self::Glob(glob), Segment::Member(name)) => fits_glob(glob, name),
            (Self::Glob(glob), Segment::Item(index)) => fits_glob(glob, &index.to_string()),
            (Self::Descent, _) => true,
        }
    }

    fn is_specific(&self) -> bool {
        match self {
            Self::Exact(_) => true,
            Self::Glob(glob) => glob.contains(|c| c != '*'),
            Self::Descent => false,
        }
    }
}

fn dotted(mut rest: &str) -> Result<Vec<Part>, &'static str> {
    let mut parts = Vec::new();
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix("..") {
            parts.push(Part::Descent);
            rest = after;
        } else {
            rest = rest.strip_prefix('.').unwrap_or(rest);
        }
        let (part, after) = rest.strip_prefix('[').map_or_else(|| bare(rest), bracketed)?;
        parts.push(part);
        rest = after;
    }
    Ok(parts)
}

/// The name at the start of `text`, and what follows it.
fn bare(text: &str) -> Result<(Part, &str), &'static str> {
    let (name, after) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    match name {
        "" => Err("a name must follow each dot, as in `data.refundId`"),
        "**" => Ok((Part::Descent, after)),
        _ if name.contains(',') => Err(r#"give the flag once for each path; a name with a comma is written `["a,b"]`"#),
        _ if name.contains(']') => Err("it has a `]` without a `[`; write an item as `parts[0]`"),
        _ => Ok((Part::Glob(name.into()), after)),
    }
}

/// What follows a `[` up to its `]`, and what follows that.
fn bracketed(text: &str) -> Result<(Part, &str), &'static str> {
    const FORMS: &str = r#"brackets hold an index, `*` or a quoted name, as in `[0]`, `[*]` or `["a.b"]`"#;
    if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        let name = strings.next().and_then(Result::ok).ok_or(FORMS)?;
        return Ok((Part::Exact(Segment::Member(name)), text[strings.byte_offset()..].strip_prefix(']').ok_or(FORMS)?));
    }
    if let Some(quoted) = text.strip_prefix('\'') {
        let (name, after) = quoted.split_once("']").ok_or(FORMS)?;
        return Ok((Part::Exact(Segment::Member(name.into())), after));
    }
    match text.split_once(']').ok_or(FORMS)? {
        ("*" | "", after) => Ok((Part::Glob("*".into()), after)),
        (index, after) => Ok((Part::Exact(Segment::Item(index.parse().map_err(|_| FORMS)?)), after)),
    }
}

fn fits_glob(glob: &str, name: &str) -> bool {
    let Some((start, others)) = glob.split_once('*') else { return glob == name };
    let (middle, end) = others.rsplit_once('*').unwrap_or(("", others));
    let inner = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn covers(typed: &str, path: &Path) -> bool {
        typed.parse::<PathPattern>().unwrap().covers(path)
    }

    #[test]
    fn each_spelling_covers_its_path_and_no_other() {
        let member = |name: &str| Segment::Member(name.into());
        let path = Path(vec![member("parts"), Segment::Item(1), member("data"), member("refundId")]);
        let covering = "refundId data.refundId data parts[1].data.refundId `refundId` $.parts[*].data parts.1.data \
            /parts/1/data/refundId /parts/*/data $..refundId parts.**.refundId .parts[].data [1] *Id r*f*d \
            $['parts'][1] parts.*.*.refundId";
        for typed in covering.split(' ') {
            assert!(covers(typed, &path), "{typed}");
        }
        let others = "refund Id refundid $.refundId /refundId $.data parts[0] parts.data refundId.x $.*.refundId \
            [\"1\"] [\"*\"] *At refundId*d $refundId";
        for typed in others.split(' ') {
            assert!(!covers(typed, &path), "{typed}");
        }
        assert!(covers(" ` refundId ` ", &path));
        assert!(covers("/a~1b~0", &Path(vec![member("a/b~")])));
    }

    #[test]
    fn what_is_no_path_or_covers_everything_is_refused() {
        for typed in ["", "$", "/", "*", "$.*", "$..*", "**", "[*]", "/*", "a.", "a[", "a[x]", "a[-1]", "a]", "a,b"] {
            assert!(typed.parse::<PathPattern>().is_err(), "{typed}");
        }
    }

    fn steps() -> impl Strategy<Value = Vec<Segment>> {
        let name = prop_oneof![any::<String>(), "[a0$*./~'`\"\\\\\\[\\], \u{1b}\u{9b}\u{202e}-]{0,3}"];
        prop::collection::vec(prop_oneof![name.prop_map(Segment::Member), (0..20usize).prop_map(Segment::Item)], 1..5)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_printed_path_covers_itself_and_neither_its_parent_nor_a_sibling(mut steps in steps()) {
            let printed = Path(steps.clone()).to_string();
            prop_assert!(!printed.contains(char::is_control));
            prop_assert!(covers(&printed, &Path(steps.clone())));
            steps.pop();
            prop_assert!(!covers(&printed, &Path(steps.clone())));
            steps.push(Segment::Member("sibling".into()));
            prop_assert!(!covers(&printed, &Path(steps)));
        }

        #[test]
        fn no_text_that_parses_covers_the_whole_body(typed in "[aé0$*./~'`\"\\\\\\[\\]]{0,8}") {
            prop_assert!(!typed.parse::<PathPattern>().is_ok_and(|pattern| pattern.covers(&Path::default())));
        }
    }
}
