//! Sends requests over many connections from one thread, cheaply enough to leave the cores to the server.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use memchr::memmem::find;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::skak::KEY;

pub const CONNECTIONS: usize = 64;

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    actix_web::rt::System::new().block_on(work)
}

/// A request with the API key. Each of `headers` ends with its line break.
pub fn request(line: &str, headers: &str, body: &str) -> String {
    request_with(KEY, line, headers, body)
}

pub fn request_with(credential: &str, line: &str, headers: &str, body: &str) -> String {
    format!(
        "{line} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {credential}\r\n{headers}Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub struct Connection {
    pub stream: TcpStream,
    buffer: Vec<u8>,
    /// How much of the buffer `skip_past` is done with.
    skipped: usize,
}

impl Connection {
    pub async fn open(port: u16) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
        stream.set_nodelay(true).unwrap();
        Self {
            stream,
            buffer: Vec::with_capacity(4096),
            skipped: 0,
        }
    }

    pub async fn send(&mut self, request: &str) {
        self.buffer.clear();
        self.skipped = 0;
        self.stream.write_all(request.as_bytes()).await.unwrap();
    }

    /// Makes room to read more at a time.
    pub fn reserve(&mut self, bytes: usize) {
        self.buffer.reserve(bytes);
    }

    /// Reads until the reply so far holds `text`, and gives where.
    pub async fn read_until(&mut self, text: &str) -> usize {
        loop {
            if let Some(at) = find(&self.buffer, text.as_bytes()) {
                return at;
            }
            self.read_more().await;
        }
    }

    /// Reads on until `text` has come, and forgets all up to its end. For streams.
    pub async fn skip_past(&mut self, text: &str) {
        let unread = |buffer: &[u8], skipped| find(&buffer[skipped..], text.as_bytes());
        loop {
            if let Some(at) = unread(&self.buffer, self.skipped) {
                self.skipped += at + text.len();
                return;
            }
            let kept = self
                .buffer
                .len()
                .saturating_sub(text.len())
                .max(self.skipped);
            self.buffer.drain(..kept);
            self.skipped = 0;
            self.read_more().await;
        }
    }

    async fn read_more(&mut self) {
        assert!(
            self.stream.read_buf(&mut self.buffer).await.unwrap() > 0,
            "the server hung up"
        );
    }

    /// The body of a reply, which must be a success.
    pub async fn call(&mut self, request: &str) -> &[u8] {
        self.send(request).await;
        let body = self.read_until("\r\n\r\n").await + 4;
        let length: usize = value(&self.buffer, "content-length: ", b'\r')
            .parse()
            .unwrap();
        while self.buffer.len() < body + length {
            self.read_more().await;
        }
        assert!(
            self.buffer.starts_with(b"HTTP/1.1 20"),
            "{}",
            String::from_utf8_lossy(&self.buffer)
        );
        &self.buffer[body..]
    }
}

/// The text between the first `before` and the next `after`.
pub fn value<'a>(text: &'a [u8], before: &str, after: u8) -> &'a str {
    let rest = &text[find(text, before.as_bytes()).unwrap() + before.len()..];
    str::from_utf8(&rest[..memchr::memchr(after, rest).unwrap()]).unwrap()
}

/// One connection to each instance, for each of [`CONNECTIONS`] clients.
pub struct Clients(Vec<Vec<Connection>>);

impl Clients {
    pub async fn connect(ports: &[u16]) -> Self {
        Self(
            join_all(
                (0..CONNECTIONS)
                    .map(|_| join_all(ports.iter().map(|&port| Connection::open(port)))),
            )
            .await,
        )
    }

    /// Sends `count` requests to one instance, each client taking the next as soon as it is answered.
    pub async fn run(
        &mut self,
        instance: usize,
        count: usize,
        request: impl Fn(usize) -> String,
        check: impl FnMut(usize, &[u8]),
    ) -> Timing {
        let (next, check, began) = (Cell::new(0), RefCell::new(check), Instant::now());
        let latencies = RefCell::new(Vec::with_capacity(count));
        let (next, check, request, latencies_of_all) = (&next, &check, &request, &latencies);
        let clients = self.0.iter_mut().map(async |connections| {
            let instance = instance % connections.len();
            while next.get() < count {
                let (index, sent) = (next.replace(next.get() + 1), Instant::now());
                let reply = connections[instance].call(&request(index)).await;
                latencies_of_all.borrow_mut().push(sent.elapsed());
                check.borrow_mut()(index, reply);
            }
        });
        join_all(clients).await;
        Timing {
            elapsed: began.elapsed(),
            latencies: latencies.into_inner(),
        }
    }
}

#[derive(Default)]
pub struct Timing {
    pub elapsed: Duration,
    pub latencies: Vec<Duration>,
}

impl Timing {
    pub fn add(&mut self, other: Self) {
        self.elapsed += other.elapsed;
        self.latencies.extend(other.latencies);
    }

    pub fn rate(&self) -> f64 {
        self.latencies.len() as f64 / self.elapsed.as_secs_f64()
    }

    /// In milliseconds.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut latencies = self.latencies.clone();
        let at = (latencies.len() - 1) * percent / 100;
        latencies.select_nth_unstable(at).1.as_secs_f64() * 1000.0
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [median, p99, longest] = [50, 99, 100].map(|percent| self.percentile(percent));
        write!(
            f,
            "{} at {:.0}/s; median {median:.2} ms, p99 {p99:.2} ms, longest {longest:.1} ms",
            self.latencies.len(),
            self.rate()
        )
    }
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
