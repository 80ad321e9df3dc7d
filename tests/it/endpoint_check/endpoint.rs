//! An endpoint for the demo tenant that shares no code with the checker. It is correct but for its quirks.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::quirk::Quirk::{self, *};

pub struct Endpoint {
    quirks: Vec<Quirk>,
    /// `None` while the first attempt is running.
    answers: Mutex<HashMap<String, Option<(Instant, Reply)>>>,
    stored: Condvar,
    /// The fields of each request that it acted on.
    pub acted: Mutex<Vec<Value>>,
    pub requests: Mutex<usize>,
}

pub struct Request {
    headers: HashMap<String, String>,
    pub body: Vec<u8>,
}

#[derive(Clone)]
pub struct Reply(pub u16, pub &'static str, pub String);

impl Endpoint {
    pub fn start(quirks: &[Quirk]) -> (String, Arc<Self>) {
        let (answers, stored, acted, requests) = Default::default();
        let endpoint = Arc::new(Self { quirks: quirks.into(), answers, stored, acted, requests });
        (endpoint.listen(), endpoint)
    }

    /// Serves at one more address.
    pub fn listen(self: &Arc<Self>) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/hook", listener.local_addr().unwrap());
        let serving = self.clone();
        thread::spawn(move || {
            while let Ok((stream, _)) = listener.accept() {
                let endpoint = serving.clone();
                if endpoint.has(Serial) {
                    if endpoint.serve(&stream).is_err_and(|error| error.kind() == io::ErrorKind::Other) {
                        return drop(listener);
                    }
                } else {
                    thread::spawn(move || endpoint.serve(&stream));
                }
            }
        });
        url
    }

    /// How long its work takes.
    pub fn delay(&self) -> Duration {
        let millis = self.find(|quirk| if let Takes(millis) = quirk { Some(millis) } else { None });
        Duration::from_millis(millis.unwrap_or(0))
    }

    pub fn find<T>(&self, pick: impl Fn(Quirk) -> Option<T>) -> Option<T> {
        self.quirks.iter().copied().find_map(pick)
    }

    pub fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    /// Keeps the connection until the client closes it. An error of kind `Other` stands for the process dying.
    fn serve(&self, mut stream: &TcpStream) -> io::Result<()> {
        let mut reader = BufReader::new(stream);
        while reader.read_line(&mut String::new())? > 0 {
            *self.requests.lock().unwrap() += 1;
            let header =
                |line: String| line.split_once(':').map(|(name, value)| (name.to_lowercase(), value.trim().into()));
            let headers = reader.by_ref().lines().map_while(|line| header(line.ok()?)).collect();
            let mut request = Request { headers, body: Vec::new() };
            if self.has(RefusesUnread) && self.verify_age(&request).is_err() {
                return stream.write_all(b"HTTP/1.1 400 No\r\nContent-Length: 9\r\n\r\n");
            }
            request.body =
                self.read_body(&mut reader, request.header("content-length").map_or(0, |n| n.parse().unwrap()))?;
            let Reply(status, more, body) = self.handle(&request);
            let length = if self.has(LengthInCharacters) { body.chars().count() } else { body.len() };
            match status {
                401 if self.has(DropsForgeries) => return Ok(()),
                500 if self.has(DiesOnError) => return Err(io::Error::other("uncaught")),
                _ if self.has(Http10) => {
                    return stream.write_all(format!("HTTP/1.0 {status} X\r\n{more}\r\n{body}").as_bytes());
                }
                200 if self.has(StuckAfterHangUp) && has_hung_up(stream)? => {
                    self.answers.lock().unwrap().insert(request.header("webhook-id").unwrap().into(), None);
                }
                _ => stream.write_all(
                    format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\n{more}\r\n{body}").as_bytes(),
                )?,
            }
        }
        Ok(())
    }

    fn read_body(&self, reader: &mut impl Read, length: usize) -> io::Result<Vec<u8>> {
        let (mut reader, mut body, mut chunk) = (reader.take(length as u64), Vec::new(), [0; 8192]);
        while reader.limit() > 0 {
            match reader.read(&mut chunk)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                read if self.has(DecodesEachChunk) => body.extend(String::from_utf8_lossy(&chunk[..read]).bytes()),
                read => body.extend(&chunk[..read]),
            }
        }
        Ok(body)
    }

    fn handle(&self, request: &Request) -> Reply {
        let id = request.header("webhook-id").unwrap_or_default();
        let limit = self.find(|quirk| if let Throttles(limit) = quirk { Some(limit) } else { None });
        if limit.is_some_and(|limit| *self.requests.lock().unwrap() > limit) {
            return Reply(429, "Retry-After: 60\r\n", String::new());
        }
        if self.has(Redirects) {
            return Reply(308, "Location: /hook/\r\n", String::new());
        }
        if self.has(BodyLimit) && request.body.len() > 100 * 1024 {
            return Reply::status(413);
        }
        if let (true, Some(Some((_, reply)))) = (self.has(LooksUpFirst), self.answers.lock().unwrap().get(id)) {
            return reply.clone();
        }
        if let Err(status) = self.verify(request) {
            let kept = self.find(|quirk| match quirk {
                RemembersRefusals => Some(Reply::status(status)),
                UsesUpRefused(status) => Some(Reply::saying(status, "Already seen.")),
                _ => None,
            });
            if let Some(kept) = kept {
                self.answers.lock().unwrap().entry(id.into()).or_insert(Some((Instant::now(), kept)));
            }
            return Reply::status(status);
        }
        let envelope: Value = serde_json::from_slice(&request.body).unwrap();
        let key = match () {
            () if self.has(NoMemory) => return self.act(id, &envelope),
            () if self.has(KeyedByTask) => envelope["taskId"].to_string(),
            () if self.has(KeyedByTurn) => format!("{}{}", envelope["taskId"], envelope["turn"]),
            () if self.has(KeyedByContext) => format!("{}{}", envelope["contextId"], envelope["turn"]),
            () if self.has(KeyedByFields) => envelope["input"]["fields"].to_string(),
            () if self.has(KeyedByBody) => envelope.to_string(),
            () if self.has(KeyedBySignature) => request.header("webhook-signature").unwrap().into(),
            () => id.into(),
        };
        let is_new = !self.answers.lock().unwrap().contains_key(&key);
        let races = self.has(ChecksThenSets) || (self.has(RacesOnQuotes) && envelope["skill"] == "request_quote");
        let reply = self.once(key, races, || self.act(id, &envelope));
        if self.has(ThrowsAfterStoring) && is_new && !request.body.is_ascii() { Reply::status(500) } else { reply }
    }

    fn once(&self, key: String, races: bool, act: impl FnOnce() -> Reply) -> Reply {
        let mut answers = self.answers.lock().unwrap();
        let busy = self.find(|quirk| if let BusyGets(status) = quirk { Some(status) } else { None });
        loop {
            match answers.get(&key) {
                None => break,
                Some(Some((at, _))) if self.has(Forgets) && at.elapsed() > Duration::from_millis(300) => break,
                Some(Some(_)) if self.has(RepeatGets409) => return Reply::status(409),
                Some(Some(_)) if self.has(RepeatGetsNothing) => return Reply::status(200),
                Some(Some((_, Reply(_, _, body)))) if self.has(RepeatIsMarked) => {
                    return Reply(200, "", body.replacen('{', r#"{"duplicate":true,"#, 1));
                }
                Some(Some(_)) if self.has(ForgetsWhenRepeated) => return answers.remove(&key).flatten().unwrap().1,
                Some(Some((_, reply))) => return reply.clone(),
                Some(None) if races => break,
                Some(None) if self.has(BusyGets503) => return Reply(503, "Retry-After: 1\r\n", String::new()),
                Some(None) if self.has(BusyGetsLongWait) => return Reply(503, "Retry-After: 60\r\n", String::new()),
                Some(None) if self.has(StuckAfterHangUp) => return Reply::status(503),
                Some(None) if let Some(status) = busy => return Reply::status(status),
                Some(None) if self.has(BusyHangs) => {
                    drop(answers);
                    thread::sleep(Duration::from_secs(30));
                    return Reply::status(504);
                }
                Some(None) => answers = self.stored.wait(answers).unwrap(),
            }
        }
        answers.insert(key.clone(), None);
        drop(answers);
        let reply = act();
        let mut answers = self.answers.lock().unwrap();
        let is_forgotten = self.has(ForgetsDeclines) && !reply.2.contains("completed");
        if (reply.0 < 500 && !is_forgotten) || self.has(RemembersFailures) {
            answers.insert(key, Some((Instant::now(), reply.clone())));
        } else {
            answers.remove(&key);
        }
        self.stored.notify_all();
        reply
    }
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }
}

impl Reply {
    pub fn status(status: u16) -> Self {
        Self(status, "", String::new())
    }

    pub fn saying(status: &str, message: &str) -> Self {
        Self(200, "", json!({"status": status, "message": message}).to_string())
    }
}

fn has_hung_up(stream: &TcpStream) -> io::Result<bool> {
    stream.set_nonblocking(true)?;
    let is_closed = stream.peek(&mut [0]).is_ok_and(|read| read == 0);
    stream.set_nonblocking(false).map(|()| is_closed)
}
