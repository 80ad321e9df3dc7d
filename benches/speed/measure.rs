//! Taking turns, loading a server, and timing a command.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Sandbox, read_answer};

/// A server. Ours have their log off.
pub struct Running {
    pub url: String,
    pub child: Child,
}

/// What wrk sends, and the text that a correct answer has in its body or in a header's name.
pub struct Load<'a> {
    pub url: &'a str,
    /// With a body it is a POST, in which `%ID%` becomes unique.
    pub body: &'a str,
    /// `Name: value`, or nothing.
    pub header: &'a str,
    pub proof: &'a str,
}

const LOAD_SECONDS: u32 = 5;

/// Runs the two in turn, and prints their medians.
pub fn compare(unit: &str, rounds: usize, mut ours: impl FnMut() -> f64, mut peer: impl FnMut() -> f64) {
    let (ours, peer): (Vec<_>, Vec<_>) = (0..rounds).map(|_| (ours(), peer())).unzip();
    let [ours, peer] = [ours, peer].map(|mut figures| {
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    });
    println!("  frontdoor {ours:.1} {unit}, peer {peer:.1} {unit}, ratio {:.3}", ours / peer);
}

pub fn millis(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

/// Runs a command that must succeed, with its output going to a file. Returns its seconds and the lines that hold `proof`.
pub fn count(sandbox: &Sandbox, command: &mut Command, proof: &str) -> (f64, usize) {
    let output = sandbox.path("output");
    command.stdout(File::create(&output).unwrap()).stderr(Stdio::null());
    let time = millis(|| assert!(command.status().unwrap().success(), "{command:?}"));
    let lines = BufReader::new(File::open(output).unwrap()).lines().map(Result::unwrap);
    (time / 1e3, lines.map(|line| line.matches(proof).count()).sum())
}

/// Prints the time and peak memory of one of our commands, whose output must hold `proof` `expected` times.
pub fn cost(sandbox: &Sandbox, what: &str, line: &str, proof: &str, expected: usize) {
    let mut timed = sandbox.behind(&["/usr/bin/time", "--format=%M", "--output=memory"], line);
    let (seconds, found) = count(sandbox, &mut timed, proof);
    assert_eq!(found, expected, "{line}");
    let kilobytes: f64 = std::fs::read_to_string(sandbox.path("memory")).unwrap().trim().parse().unwrap();
    println!("  {what}: {:.0} ms, {:.0} MB", seconds * 1e3, kilobytes / 1024.0);
}

impl Load<'_> {
    /// Correct answers a second, on 32 connections.
    pub fn rate(&self) -> f64 {
        let (correct, seconds) = self.run(LOAD_SECONDS, 0);
        correct as f64 / seconds
    }

    /// The 99th percentile of GETs that arrive at a fixed rate, in ms. Each counts from when it was due, so a stall
    /// counts against all that it holds up.
    pub fn percentile(&self, rate: u32) -> f64 {
        const CONNECTIONS: u32 = 32;
        let (address, path) = self.url.trim_start_matches("http://").split_once('/').unwrap();
        let request = format!("GET /{path} HTTP/1.1\r\nHost: {address}\r\n\r\n");
        let began = Instant::now() + Duration::from_millis(100);
        let client = |first: u32| {
            let mut stream = TcpStream::connect(address).unwrap();
            let ask = |number: u32| {
                let due = began + Duration::from_secs(number.into()) / rate;
                std::thread::sleep(due.saturating_duration_since(Instant::now()));
                stream.write_all(request.as_bytes()).unwrap();
                let answer = read_answer(&stream).unwrap();
                assert!(
                    answer.status == 200
                        && (answer.header(self.proof).is_some() || answer.body == self.proof.as_bytes())
                );
                due.elapsed()
            };
            Vec::from_iter((first..rate * LOAD_SECONDS).step_by(CONNECTIONS as usize).map(ask))
        };
        let mut times: Vec<_> = std::thread::scope(|scope| {
            let clients = Vec::from_iter((0..CONNECTIONS).map(|first| scope.spawn(move || client(first))));
            clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
        });
        times.sort();
        times[times.len() * 99 / 100].as_secs_f64() * 1e3
    }

    /// Goes on until `count` answers were correct. The few that are then on their way are served too.
    pub fn until(&self, count: usize) {
        assert!(self.run(600, count).0 >= count);
    }

    fn run(&self, seconds: u32, stop_at: usize) -> (usize, f64) {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/count.lua");
        let mut wrk = Command::new("wrk");
        wrk.args(["--threads=1", "--connections=32", &format!("--duration={seconds}s"), "--script", script, self.url]);
        let output = wrk
            .args(["--", self.proof, &stop_at.to_string(), self.body, self.header])
            .output()
            .expect("wrk is installed");
        let text = String::from_utf8_lossy(&output.stdout);
        let (correct, seconds): (usize, f64) = serde_json::from_str(text.lines().last().unwrap()).unwrap();
        assert!(correct > 0, "no answer was correct: {text}");
        (correct, seconds)
    }
}

impl Running {
    pub fn start(sandbox: &Sandbox, line: &str) -> Self {
        let mut child =
            sandbox.command(&format!("{line} --port 0 --quiet -o json")).stdout(Stdio::piped()).spawn().unwrap();
        let mut ready = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut ready).unwrap();
        Self { url: serde_json::from_str::<Value>(&ready).unwrap()["url"].as_str().unwrap().into(), child }
    }

    /// The most that it has held in memory.
    pub fn peak_megabytes(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
