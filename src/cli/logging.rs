//! Logs go to standard error: readable by default, JSON on request.
//!
//! A server writes them through buffers, so that a stalled standard error stalls no request, unless
//! errors alone fill theirs.

use std::io::{self, BufWriter, Stderr, Write, stderr};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use clap::ValueEnum;
use tracing::Level;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::writer::BoxMakeWriter;
use tracing_subscriber::prelude::*;

use crate::panics;

const BUFFERED_LINES: usize = 32_768;
/// Lines gather for this long after each write, or nearly every request would wake the log's thread.
const GATHERING: Duration = Duration::from_millis(10);
const LONGEST_WAIT_AT_EXIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// The result must be kept until the process ends.
pub fn start(level: LevelFilter, format: LogFormat, is_buffered: bool) -> Option<Buffers> {
    let (writer, buffers) = if is_buffered {
        let (writer, buffers) = Buffers::start();
        (writer, Some(buffers))
    } else {
        (BoxMakeWriter::new(stderr), None)
    };

    // Libraries may log URLs and headers below the level of warnings.
    let filter = Targets::new()
        .with_target("skak", level)
        .with_default(level.min(LevelFilter::WARN));
    let registry = tracing_subscriber::registry().with(filter);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(writer)
        .with_target(false)
        .log_internal_errors(false);
    match format {
        LogFormat::Text => registry.with(lines).init(),
        LogFormat::Json => registry
            .with(lines.json().flatten_event(true).with_span_list(false))
            .init(),
    }
    std::panic::set_hook(Box::new(panics::log));
    buffers
}

/// Writes out what is left when it is dropped.
pub struct Buffers {
    guards: Vec<WorkerGuard>,
    /// Closes once every [`Output`] has been dropped.
    outputs: mpsc::Receiver<()>,
}

impl Buffers {
    /// Errors have a buffer of their own, which drops nothing and which no other line can fill.
    fn start() -> (BoxMakeWriter, Self) {
        let (open, outputs) = mpsc::channel();
        let buffer = |is_lossy| {
            let output = Output {
                stderr: BufWriter::new(stderr()),
                _open: open.clone(),
            };
            NonBlockingBuilder::default()
                .buffered_lines_limit(BUFFERED_LINES)
                .lossy(is_lossy)
                .finish(output)
        };
        let (errors, errors_guard) = buffer(false);
        let (others, others_guard) = buffer(true);
        let writer = errors.with_max_level(Level::ERROR).or_else(others);
        let guards = vec![others_guard, errors_guard];
        (BoxMakeWriter::new(writer), Self { guards, outputs })
    }
}

impl Drop for Buffers {
    /// The guards wait only a second, and then let the lines be lost.
    fn drop(&mut self) {
        self.guards.clear();
        let _ = self.outputs.recv_timeout(LONGEST_WAIT_AT_EXIT);
    }
}

struct Output {
    stderr: BufWriter<Stderr>,
    _open: mpsc::Sender<()>,
}

impl Write for Output {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.stderr.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stderr.flush()?;
        thread::sleep(GATHERING);
        Ok(())
    }
}
