//! The console, as a browser asks for it. `browser` has the visit with a real one.

mod access;
mod actions;
mod browser;
mod lists;
mod surprises;
mod timeline;

use crate::support::{Answer, Mock, http};

/// Someone who has opened the mock's link.
struct Visitor {
    origin: String,
    cookie: String,
}

impl Visitor {
    fn enter(mock: &Mock) -> Self {
        let answer = http("GET", &mock.console, &[], "").unwrap();
        let cookie = answer.header("set-cookie").unwrap().split(';').next().unwrap().into();
        Self { origin: mock.url.clone(), cookie }
    }

    fn request(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let headers = [headers, &[("Cookie", self.cookie.as_str())]].concat();
        http(method, &format!("{}{path}", self.origin), &headers, body).unwrap()
    }

    fn get(&self, path: &str) -> Answer {
        self.request("GET", path, &[], "")
    }

    #[track_caller]
    fn html(&self, path: &str) -> String {
        let answer = self.get(path);
        assert_eq!(answer.status, 200, "{path}: {}", html(&answer));
        html(&answer)
    }

    #[track_caller]
    fn text(&self, path: &str) -> String {
        text(&self.html(path))
    }

    fn post(&self, path: &str, form: &[(&str, &str)]) -> Answer {
        self.request("POST", path, &[("Origin", &self.origin)], &serde_urlencoded::to_string(form).unwrap())
    }

    /// Posts a form, and gives the path that it leads to.
    #[track_caller]
    fn submit(&self, path: &str, form: &[(&str, &str)]) -> String {
        let answer = self.post(path, form);
        assert_eq!(answer.status, 303, "{}", text(&html(&answer)));
        answer.header("location").unwrap().split('#').next().unwrap().into()
    }
}

fn html(answer: &Answer) -> String {
    String::from_utf8(answer.body.clone()).unwrap()
}

/// What a reader sees, on one line.
fn text(html: &str) -> String {
    let pieces: Vec<_> = html.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)).collect();
    let words = pieces.join(" ").split_whitespace().collect::<Vec<_>>().join(" ");
    ['"', '\'', '<', '>', '&'].iter().fold(words, |text, &c| text.replace(&format!("&#{};", c as u32), &c.to_string()))
}

/// The targets of the page's links that start like this.
fn links(html: &str, start: &str) -> Vec<String> {
    let targets = html.split(" href=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let targets = targets.map(|target| target.replace("&#38;", "&").replace("&amp;", "&"));
    targets.filter(|target| target.starts_with(start)).collect()
}

#[track_caller]
fn assert_in_order(text: &str, expected: &[&str]) {
    let mut rest = text;
    for part in expected {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in what is left: {rest}\n\nof: {text}")).1;
    }
}

/// Sends a message, and gives the path of its task's page.
fn send(mock: &Mock, flags: &str) -> String {
    format!("/console/tasks/{}", mock.cli.json(&format!("send --async {flags}"))["task"]["id"].as_str().unwrap())
}

/// Has a refund held, and gives the path of its review's page.
fn hold(mock: &Mock, visitor: &Visitor) -> String {
    let task = send(mock, "--sign --skill request_refund orderId=PO-1 amount:=900");
    links(&visitor.html(&task), "/console/reviews/").remove(0)
}

fn pending_reviews(mock: &Mock) -> usize {
    mock.cli.json("review list")["reviews"].as_array().unwrap().len()
}
