//! Serves a website to this machine alone.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response};

use crate::files::Files;

/// The headers without which browsers allow a page no threads.
const ISOLATION: [(&str, &str); 2] =
    [("Cross-Origin-Opener-Policy", "same-origin"), ("Cross-Origin-Embedder-Policy", "require-corp")];

/// A web server on this machine, which stops when it is dropped.
pub struct Server {
    listener: Arc<tiny_http::Server>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(site: Files) -> Result<Self> {
        let listener = tiny_http::Server::http("127.0.0.1:0").map_err(|error| anyhow!("cannot serve: {error}"))?;
        let listener = Arc::new(listener);
        let requests = listener.clone();
        let thread = thread::spawn(move || {
            for request in requests.incoming_requests() {
                answer(request, &site);
            }
        });
        Ok(Self { listener, thread: Some(thread) })
    }

    pub fn address(&self) -> String {
        format!("http://{}/", self.listener.server_addr())
    }

    pub fn wait(mut self) {
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.listener.unblock();
    }
}

fn answer(request: Request, site: &Files) {
    let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
    let path = if path.is_empty() { "index.html" } else { path };
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    let (status, content) = site.get(path).map_or((404, &[][..]), |content| (200, content));
    let headers = ISOLATION.into_iter().chain([("Content-Type", kind), ("Cache-Control", "no-store")]);
    let headers = headers.filter_map(|(name, value)| Header::from_bytes(name, value).ok()).collect();
    // A browser that has gone needs no answer.
    let _ = request.respond(Response::new(status.into(), headers, content, Some(content.len()), None));
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    #[test]
    fn only_the_site_is_served_with_the_types_that_browsers_need() {
        let server = Server::start([("index.html".into(), "page".into()), ("a.wasm".into(), vec![0])].into()).unwrap();
        let get = |path: &str| {
            let mut stream = TcpStream::connect(server.listener.server_addr().to_ip().unwrap()).unwrap();
            write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
            let mut answer = String::new();
            stream.read_to_string(&mut answer).unwrap();
            answer
        };
        assert!(server.address().starts_with("http://127.0.0.1:"));
        assert!(get("/?x=1").ends_with("page"));
        assert!(get("/a.wasm").contains("application/wasm"));
        assert!(get("/").contains("require-corp"));
        assert!(get("/Cargo.toml").contains(" 404 "));
    }
}
