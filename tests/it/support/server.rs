//! A scripted HTTP server on loopback, which records what it receives.

use std::io::{BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use serde_json::{Value, json};

use super::eventually;
use super::wire::{find, read_message};

pub struct Server {
    /// The bare origin.
    pub url: String,
    received: Arc<Mutex<Vec<Received>>>,
    stopped: Arc<AtomicBool>,
}

#[derive(Debug, Clone)]
pub struct Received {
    /// How many requests came before this one.
    pub number: usize,
    pub method: String,
    pub target: String,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

/// The bytes to answer with. With none, the connection is dropped.
pub struct Reply(pub Vec<u8>);

impl Server {
    /// Each request has a thread, so `answer` may block.
    pub fn start(answer: impl Fn(&Received) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            received: Arc::default(),
            stopped: Arc::default(),
        };
        let (received, stopped, answer) = (server.received.clone(), server.stopped.clone(), Arc::new(answer));
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten().take_while(|_| !stopped.load(Ordering::SeqCst)) {
                let (received, answer) = (received.clone(), answer.clone());
                std::thread::spawn(move || {
                    let (first, headers, body) = read_message(&mut BufReader::new(&stream))?;
                    let mut words = first.split(' ').map(String::from);
                    let (method, target) = (words.next().unwrap(), words.next().unwrap());
                    let mut all = received.lock().unwrap();
                    let request = Received { number: all.len(), method, target, headers, body };
                    all.push(request.clone());
                    drop(all);
                    stream.write_all(&answer(&request).0)
                });
            }
        });
        server
    }

    /// Always gives this JSON, with status 200.
    pub fn answering(body: Value) -> Self {
        Self::start(move |_| Reply::json(200, &body))
    }

    pub fn completing() -> Self {
        Self::answering(json!({"status": "completed"}))
    }

    /// Always gives this JSON, but not before the sender is dropped.
    pub fn gated(body: Value) -> (Self, mpsc::Sender<()>) {
        let (release, gate) = mpsc::channel();
        let gate = Mutex::new(gate);
        let server = Self::start(move |_| {
            gate.lock().unwrap().recv().ok();
            Reply::json(200, &body)
        });
        (server, release)
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }

    #[track_caller]
    pub fn wait_for(&self, count: usize) -> Vec<Received> {
        eventually("requests to the test's server", || Some(self.received()).filter(|all| all.len() >= count))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::SeqCst);
        TcpStream::connect(self.url.trim_start_matches("http://")).ok();
    }
}

impl Received {
    pub fn header(&self, name: &str) -> Option<&str> {
        find(&self.headers, name)
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    /// The request as a raw HTTP capture.
    pub fn capture(&self) -> Vec<u8> {
        let lines: String = self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        [format!("{} {} HTTP/1.1\r\n{lines}\r\n", self.method, self.target).as_bytes(), &self.body].concat()
    }
}

impl Reply {
    pub fn new(status: u16, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Self {
        let lines: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let head = format!(
            "HTTP/1.1 {status} Test\r\nConnection: close\r\nContent-Length: {}\r\n{lines}\r\n",
            body.as_ref().len()
        );
        Self([head.as_bytes(), body.as_ref()].concat())
    }

    pub fn json(status: u16, body: &Value) -> Self {
        Self::new(status, &[("Content-Type", "application/json")], body.to_string())
    }
}

/// A loopback origin that refuses connections for as long as the socket is kept: it is bound, and not listening.
pub fn closed_port() -> (String, tokio::net::TcpSocket) {
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    (format!("http://{}", socket.local_addr().unwrap()), socket)
}

/// A loopback port for a program that must get the same one at each start. It lies below the range from which the
/// system picks, so no other test's connection can take it in between.
pub fn free_port() -> u16 {
    static TAKEN: std::sync::atomic::AtomicU16 = std::sync::atomic::AtomicU16::new(0);
    let first = 20_000 + (std::process::id() % 40) as u16 * 300;
    let ports = std::iter::repeat_with(|| first + TAKEN.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
    ports.take(300).find(|port| std::net::TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap()
}
