//! Queries, forms and multipart bodies, as trees that hold every name which some parser finds in them.

use indexmap::IndexMap;

use crate::door::json::{Json, Object};

#[derive(Default)]
struct Tree {
    texts: Vec<Json>,
    below: IndexMap<String, Tree>,
    /// At the root: the steps of every name so far.
    steps: usize,
}

/// Of `a[b][c]`. Parsers stop at 5 to 100.
const MAX_STEPS: usize = 16;
/// Of all names together, in all their spellings. It bounds the memory that one form can take.
const MAX_ALL_STEPS: usize = 100_000;
/// PHP, Node and Tomcat drop the parameters after these.
const USUAL_MAX_FIELDS: usize = 1_000;

/// `None` if it has more fields than any real form.
pub fn form(bytes: &[u8]) -> Option<Json> {
    let mut tree = Tree::default();
    let is_escape = |rest: &[u8]| rest.get(..2).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
    for (index, pair) in bytes.split(|byte| *byte == b'&').enumerate() {
        let has_semicolon = pair.contains(&b';');
        // Go drops a pair that has a semicolon or a bad escape.
        let may_be_dropped =
            index >= USUAL_MAX_FIELDS || has_semicolon || !pair.split(|byte| *byte == b'%').skip(1).all(is_escape);
        for (name, value) in url::form_urlencoded::parse(pair) {
            tree.add(&name, value.as_ref().into())?;
            if may_be_dropped {
                tree.add(&name, Json::Null)?;
            }
        }
        // Older parsers take it for `&`.
        for piece in pair.split(|byte| *byte == b';').filter(|_| has_semicolon) {
            url::form_urlencoded::parse(piece).try_for_each(|(name, value)| tree.add(&name, value.as_ref().into()))?;
        }
    }
    Some(tree.into_json())
}

/// Parsers differ on nearly every oddity of this format, so `None` is any body that is not as browsers and HTTP
/// libraries write it.
pub fn multipart(bytes: &[u8], boundary: &str) -> Option<Json> {
    let text = String::from_utf8_lossy(bytes);
    let delimiter = format!("--{boundary}");
    let mut parts: Vec<_> = text.split(&delimiter).collect();
    let is_framed = parts.pop()?.strip_prefix("--")?.trim().is_empty() && parts.first()?.trim().is_empty();
    let mut tree = Tree::default();
    for part in parts.iter().skip(1) {
        let (head, value) = part.strip_prefix("\r\n")?.strip_suffix("\r\n")?.split_once("\r\n\r\n")?;
        tree.add(part_name(head)?, value.into())?;
    }
    is_framed.then(|| tree.into_json())
}

fn part_name(head: &str) -> Option<&str> {
    let lines = head.split("\r\n").map(|line| line.split_once(':').filter(|_| !line.contains(['\r', '\n'])));
    let lines: Vec<_> = lines.collect::<Option<_>>()?;
    let values =
        |name: &'static str| lines.iter().filter(move |(key, _)| key.eq_ignore_ascii_case(name)).map(|it| it.1.trim());
    let [disposition] = Vec::from_iter(values("content-disposition"))[..] else { return None };
    let (name, rest) = word(disposition.strip_prefix("form-data;")?.trim_start().strip_prefix("name=")?)?;
    let mut rest = rest.trim_start();
    let is_file = !rest.is_empty();
    while !rest.is_empty() {
        let (key, value) = rest.strip_prefix(';')?.trim_start().split_once('=')?;
        let (file, after) = word(value).filter(|_| ["filename", "filename*"].contains(&key))?;
        rest = Some(after).filter(|_| !file.to_lowercase().contains("name="))?;
    }
    let is_among = |text: &str, plain: &[&str]| plain.iter().any(|it| it.eq_ignore_ascii_case(text));
    let mut charsets = values("content-type").flat_map(|kind| parameters(kind, "charset"));
    let is_plain = lines.iter().all(|(key, _)| key.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-'))
        && head.to_lowercase().matches("content-disposition").count() == 1
        && values("content-transfer-encoding").all(|coding| is_among(coding, &["7bit", "8bit", "binary"]))
        && (is_file || charsets.all(|charset| is_among(charset, &["utf-8", "us-ascii", "iso-8859-1"])));
    Some(name).filter(|name| is_plain && !name.contains(['%', '=', ';', '\'']))
}

/// A parameter's value, quoted or not, and what follows it.
fn word(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?,
        None => text.split_at(text.find([';', ',', ' ', '\t', '"']).unwrap_or(text.len())),
    };
    (!word.contains('\\')).then_some((word, rest))
}

/// Each value of this parameter in a header, without its quotes.
pub fn parameters<'a>(header: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    header.split(';').filter_map(move |parameter| {
        let (key, value) = parameter.split_once('=')?;
        key.trim().eq_ignore_ascii_case(name).then(|| value.trim().trim_matches('"'))
    })
}

impl Tree {
    /// Under its name as written, as PHP rewrites it, and in steps as `a[b]`, `a[]` and `a.b` stand for.
    fn add(&mut self, name: &str, value: Json) -> Option<()> {
        let rewritten = name.split('\0').next().unwrap_or_default().trim_start();
        let rewritten = rewritten.replace(|it| it == ' ' || it == '.' || (it == '[' && !name.contains(']')), "_");
        let is_step = |step: &&str| !step.is_empty() && !step.bytes().all(|byte| byte.is_ascii_digit());
        let steps: Vec<_> = name.split(['[', ']', '.']).filter(is_step).take(MAX_STEPS).collect();
        let mut paths = vec![vec![name]];
        for path in [vec![&*rewritten], steps] {
            if !path.is_empty() && !paths.contains(&path) {
                paths.push(path);
            }
        }
        for path in paths {
            self.steps += path.len();
            let place = path.into_iter().fold(&mut *self, |tree, step| tree.below.entry(step.into()).or_default());
            place.texts.push(value.clone());
        }
        (self.steps <= MAX_ALL_STEPS).then_some(())
    }

    fn into_json(self) -> Json {
        let mut members = Vec::new();
        for (name, mut tree) in self.below {
            members.extend(tree.texts.drain(..).map(|text| (name.as_str().into(), text)));
            if !tree.below.is_empty() {
                members.push((name.into(), tree.into_json()));
            }
        }
        Object::with_repeats(members).into()
    }
}
