//! Server-sent events.

pub const MEDIA_TYPE: &str = "text/event-stream";
pub const EVENT_END: &str = "\n\n";
pub const HEARTBEAT: &str = ": heartbeat\n\n";
/// A browser dispatches no event that lacks data.
pub const READY: &str = "event: ready\ndata: {}\n\n";

/// A stream's first lines, which tell a browser to reconnect within a second, and from where.
pub fn first_lines(id: Option<&str>) -> String {
    match id {
        Some(id) => format!("retry: 1000\nid: {id}\n\n"),
        None => "retry: 1000\n\n".into(),
    }
}

/// What goes before an Update's JSON. [`EVENT_END`] goes after it.
pub fn update_start(id: &str) -> String {
    format!("id: {id}\nevent: update\ndata: ")
}
