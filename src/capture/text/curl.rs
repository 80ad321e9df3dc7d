//! curl commands. They are read and never run, and a file that one names is never opened.

use super::shell::{self, Command, Word};
use super::{Requests, contains, lines, starts};
use crate::capture::gaps::GIVE_BODY;
use crate::capture::{Capture, CaptureFault, Held, raw};
use crate::http::{Headers, Scheme};

/// What the options have said so far.
#[derive(Default)]
struct Options {
    method: Option<String>,
    urls: Vec<Word>,
    target: Option<String>,
    headers: Vec<Word>,
    /// What curl sends unless `-H` names it.
    defaults: Headers,
    body: Option<Vec<u8>>,
    lost: Option<CaptureFault>,
    is_get: bool,
    is_head: bool,
    keeps_path: bool,
    input: Option<Word>,
}

/// The short options that we act on.
const SHORT: [(u8, &str); 12] = [
    (b'A', "user-agent"),
    (b'b', "cookie"),
    (b'd', "data"),
    (b'e', "referer"),
    (b'F', "form"),
    (b'G', "get"),
    (b'H', "header"),
    (b'I', "head"),
    (b'K', "config"),
    (b'T', "upload-file"),
    (b'X', "request"),
    (b':', "next"),
];
const SHORT_WITH_VALUE: &[u8] = b"AbcCdDeEFHKmoPQrtTuUwxXyYz";
/// The value of an option that is not here reads as a second URL, which is refused.
const LONG_WITH_VALUE: &str = "aws-sigv4 cacert capath cert cert-type ciphers config connect-timeout connect-to cookie \
    cookie-jar data data-ascii data-binary data-raw data-urlencode dump-header form form-string header interface json \
    key key-type limit-rate max-filesize max-redirs max-time noproxy oauth2-bearer output pass proto proxy \
    proxy-header proxy-user range referer request request-target resolve retry retry-delay retry-max-time stderr \
    trace trace-ascii unix-socket upload-file url url-query user user-agent write-out";

const WRITE_OUT: &str = "write the values into the command, or save what `curl -v` prints and add --body";

pub(super) fn fits(file: &[u8]) -> bool {
    first_command(file).is_some_and(|line| {
        starts(line, &[b"curl ", b"curl.exe ", b"curl\t", b"curl\\"])
            || starts(line, &[b"printf ", b"echo ", b"cat "]) && contains(file, b"curl ")
    })
}

pub(super) fn is_for_windows(file: &[u8]) -> bool {
    let has_marks = |line: &[u8]| line.ends_with(b" ^") || line.ends_with(b" `") || contains(line, b" ^\"http");
    fits(file) && first_command(file).is_some_and(has_marks)
}

pub(super) fn read(file: &[u8]) -> Result<Requests, CaptureFault> {
    let commands = shell::commands(file).map_err(|why| CaptureFault::new(why, "copy the whole command again"))?;
    Ok(commands.into_iter().filter_map(request).collect())
}

/// Past a prompt, and past a script's comments and settings.
fn first_command(file: &[u8]) -> Option<&[u8]> {
    let is_assignment = |line: &[u8]| {
        let name = line.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
        line.get(name) == Some(&b'=')
    };
    let mut lines = lines(file).map(<[u8]>::trim_ascii).map(|line| line.strip_prefix(b"$ ").unwrap_or(line));
    lines.find(|line| !line.is_empty() && !starts(line, &[b"#", b"set ", b"export "]) && !is_assignment(line))
}

/// `None` for a command that has nothing to do with curl.
fn request(command: Command) -> Option<Result<Capture, CaptureFault>> {
    if command.words[0].bytes.starts_with(b"-") {
        return Some(Err(CaptureFault::new("a line starts with an option", "end the line before it with a backslash")));
    }
    let is_curl = |word: &Word| matches!(&word.bytes[..], b"curl" | b"curl.exe") || word.bytes.ends_with(b"/curl");
    let Some(start) = command.words.iter().position(is_curl) else {
        let is_inside = command.words.iter().any(|word| word.is_computed && contains(&word.bytes, b"curl "));
        return is_inside
            .then(|| Err(CaptureFault::new("a curl command is inside a substitution", "put it on a line of its own")));
    };
    let options = Options { input: command.input, ..Options::default() };
    Some(options.read(command.words.into_iter().skip(start + 1)).and_then(Options::into_capture))
}

fn text(word: &Word) -> String {
    String::from_utf8_lossy(&word.bytes).into_owned()
}

impl Options {
    fn read(mut self, mut words: impl Iterator<Item = Word>) -> Result<Self, CaptureFault> {
        let cut_short = || CaptureFault::new("the command's last option has no value", "copy the whole command again");
        while let Some(word) = words.next() {
            match &word.bytes[..] {
                [b'-', b'-', name @ ..] => {
                    let name = String::from_utf8_lossy(name);
                    if name.contains('=') {
                        return Err(CaptureFault::new(
                            "an option is joined to its value by `=`",
                            "put a space between them",
                        ));
                    }
                    let has_value = LONG_WITH_VALUE.split(' ').any(|known| known == name);
                    self.take(&name, if has_value { words.next().ok_or_else(cut_short)? } else { Word::default() })?;
                }
                [b'-', letters @ ..] => {
                    for (index, letter) in letters.iter().enumerate() {
                        let name = SHORT.iter().find(|(short, _)| short == letter).map_or("", |(_, long)| long);
                        if !SHORT_WITH_VALUE.contains(letter) {
                            self.take(name, Word::default())?;
                            continue;
                        }
                        let value = match &letters[index + 1..] {
                            [] => words.next().ok_or_else(cut_short)?,
                            joined => Word { bytes: joined.into(), is_computed: word.is_computed },
                        };
                        self.take(name, value)?;
                        break;
                    }
                }
                _ => self.urls.push(word),
            }
        }
        Ok(self)
    }

    fn take(&mut self, name: &str, value: Word) -> Result<(), CaptureFault> {
        match name {
            "request" | "request-target" if value.is_computed => {
                return Err(CaptureFault::new(format!("the shell computes its --{name}"), WRITE_OUT));
            }
            "request" => self.method = Some(text(&value)),
            "request-target" => self.target = Some(text(&value)),
            "url" => self.urls.push(value),
            "get" => self.is_get = true,
            "head" => self.is_head = true,
            "path-as-is" => self.keeps_path = true,
            "header" if value.bytes.starts_with(b"@") => {
                return Err(CaptureFault::new(
                    "the command takes headers from a file, which we do not open",
                    WRITE_OUT,
                ));
            }
            "header" => self.headers.push(value),
            // Without `=`, it names a file of cookies.
            "cookie" if !value.bytes.contains(&b'=') => {}
            "cookie" | "referer" | "user-agent" => self.set_default(name, &value.bytes),
            "data" | "data-ascii" | "data-binary" | "data-raw" | "json" => self.add_data(name, value),
            "data-urlencode" | "form" | "form-string" | "upload-file" => {
                self.body.get_or_insert_default();
                self.lost =
                    Some(CaptureFault::new(format!("curl builds the body from --{name} as it runs"), GIVE_BODY));
                if name == "upload-file" {
                    self.method.get_or_insert("PUT".into());
                }
            }
            "config" | "next" | "url-query" | "variable" => {
                return Err(CaptureFault::new(format!("we do not read curl's --{name}"), WRITE_OUT));
            }
            _ => {}
        }
        Ok(())
    }

    fn set_default(&mut self, name: &str, value: &[u8]) {
        self.defaults.remove(name);
        self.defaults.push(name, value);
    }

    fn add_data(&mut self, option: &str, mut data: Word) {
        if option == "json" {
            self.set_default("content-type", b"application/json");
            self.set_default("accept", b"application/json");
        } else if !self.defaults.contains("content-type") {
            self.set_default("content-type", b"application/x-www-form-urlencoded");
        }
        if option != "data-raw" && data.bytes.starts_with(b"@") {
            let drops_line_ends = matches!(option, "data" | "data-ascii");
            match self.input.take_if(|_| data.bytes == b"@-") {
                Some(input) => data = input,
                None if drops_line_ends => {
                    self.lost = Some(CaptureFault::new(
                        "the command takes its body from a file, which we do not open, and -d drops that file's line ends",
                        r"give the bytes that curl sent: pipe `tr -d '\r\n' < FILE` to --body -",
                    ));
                }
                None => {
                    let why = "the command takes its body from a file, which we do not open";
                    self.lost = Some(CaptureFault::new(why, "give that file with --body"));
                }
            }
            data.bytes.retain(|byte| !drops_line_ends || !b"\r\n".contains(byte));
        }
        if data.is_computed {
            self.lost = Some(CaptureFault::new("the shell computes the body, and the command is never run", GIVE_BODY));
        }
        match &mut self.body {
            Some(body) if option == "json" => body.extend(data.bytes),
            Some(body) => body.extend([b'&'].into_iter().chain(data.bytes)),
            None => self.body = Some(data.bytes),
        }
    }

    fn into_capture(mut self) -> Result<Capture, CaptureFault> {
        let mut capture = Capture::default();
        let query = self.body.take_if(|_| self.is_get);
        if query.is_some() {
            if self.lost.is_some() {
                return Err(CaptureFault::new("its query is built by -G as the command runs", WRITE_OUT));
            }
            self.defaults.remove("content-type");
        }
        capture.request.headers = self.header_lines()?;
        if let Some(url) = self.url(query, &capture.request.headers)? {
            capture.set_url(&url);
        }
        let request = &mut capture.request;
        request.authority = request.authority.take().and_then(|whole| whole.rsplit('@').next().map(Into::into));
        if let Some(target) = self.target {
            request.target = target;
        }
        let usual = match &self.body {
            Some(_) => "POST",
            None if self.is_head => "HEAD",
            None => "GET",
        };
        request.method = self.method.unwrap_or(usual.into());
        match (self.lost, self.body) {
            (Some(flaw), _) => capture.held = Held::Lost(flaw),
            (None, Some(body)) => request.body = body.into(),
            (None, None) => capture.held = Held::Unsaid,
        }
        capture.declared_length =
            crate::capture::gaps::content_length(&request.headers).filter(|length| *length != request.body.len());
        Ok(capture)
    }

    /// `None` if the shell computes it. A webhook's signature does without it.
    fn url(&self, query: Option<Vec<u8>>, headers: &Headers) -> Result<Option<String>, CaptureFault> {
        let [url] = &self.urls[..] else {
            let why = match self.urls.len() {
                0 => "the command has no URL",
                _ => "the command has several URLs, an option that we do not know, or a value that lacks its quotes",
            };
            return Err(CaptureFault::new(
                why,
                "leave one URL, and the options that give the method, the headers and the body",
            ));
        };
        if url.is_computed && headers.contains("signature-input") {
            return Err(CaptureFault::new("the shell computes the URL, and the command is never run", WRITE_OUT));
        } else if url.is_computed {
            return Ok(None);
        }
        // Browsers escape these, which curl would take for a range.
        let unescape = |url: String, mark| url.replace(&format!("\\{mark}"), mark);
        let mut url = ["[", "]", "{", "}"].into_iter().fold(text(url), unescape);
        if Scheme::of(&url).is_none() {
            url.insert_str(0, "http://");
        }
        let has_dots = url.split('?').take(1).flat_map(|start| start.split('/')).any(|part| matches!(part, "." | ".."));
        if has_dots && !self.keeps_path {
            url = url::Url::parse(&url).map_err(|why| format!("its URL is not valid: {why}"))?.into();
        }
        if let Some(query) = query {
            url = format!("{url}{}{}", if url.contains('?') { '&' } else { '?' }, String::from_utf8_lossy(&query));
        }
        Ok(Some(url))
    }

    fn header_lines(&self) -> Result<Headers, CaptureFault> {
        let mut headers = self.defaults.clone();
        let mut given = Headers::default();
        let mut computed = Vec::new();
        if self.headers.len() > raw::MAX_HEADER_LINES {
            return Err(format!("it has more than {} headers", raw::MAX_HEADER_LINES).into());
        }
        for word in &self.headers {
            // To curl, `Name:` removes a header and `Name;` sends an empty one.
            let empty = word.bytes.strip_suffix(b";").filter(|name| !name.contains(&b':'));
            let line = empty.map_or_else(|| word.bytes.clone(), |name| [name, b":"].concat());
            if line.starts_with(b":") {
                continue;
            }
            let (name, value) =
                Headers::parse_line(&line).ok_or(CaptureFault::new("an -H is not `Name: value`", WRITE_OUT))?;
            headers.remove(&name);
            computed.extend(word.is_computed.then(|| name.to_lowercase()));
            if empty.is_some() || !value.is_empty() {
                given.push(name, value);
            }
        }
        let covered = given.text("signature-input").unwrap_or_default();
        let is_signed = |name: &&String| {
            ["signature", "webhook-", "svix-", "host"].iter().any(|part| name.contains(part))
                || covered.contains(&format!("\"{name}\""))
        };
        if let Some(name) = computed.iter().find(is_signed) {
            return Err(CaptureFault::new(
                format!("the shell computes its {name} header, and the command is never run"),
                WRITE_OUT,
            ));
        }
        headers.replace(&given);
        Ok(headers)
    }
}
