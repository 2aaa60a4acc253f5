//! Flags and variables.

use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::error::ContextKind;
use clap::{ArgAction, CommandFactory, Parser, Subcommand};
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;

use super::logging::LogFormat;
use super::values::{self, AgeLimit, List, PublicUrl, trimmed};
use crate::store::{Durability, WaitForReplicas};

const SECRETS: &str = "\
Secrets are taken from variables only, since other users can read a command line:
  SKAK_API_KEYS  tenant:secret entries, separated by commas or spaces; secrets have 16 or more characters
  SKAK_SECRET    signs tokens; in a list, the first signs and all verify [default: made once and kept in the store]
  SKAK_WEBHOOKS  tenant,whsec_...,url entries, separated by spaces";

/// Keeps chess games and referees them, over HTTP. With no command, it serves.
#[derive(Parser)]
#[command(version, after_help = SECRETS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// Where to listen
    #[arg(long, global = true, env = "SKAK_LISTEN", value_name = "HOST:PORT")]
    #[arg(default_value = "127.0.0.1:8080", value_parser = values::address)]
    pub listen: SocketAddr,

    /// redis://, rediss://, redis+sentinel://host:port,.../name, redis+cluster://host:port,... or
    /// file:PATH [default: REDIS_URL, else file:skak.redb]
    // Kept as text, since clap would repeat a bad URL, password and all.
    #[arg(long, global = true, env = "SKAK_STORE", value_name = "URL")]
    #[arg(hide_env_values = true)]
    pub store: Option<String>,

    /// How many Redis replicas must have a change before it is acknowledged; auto waits wherever
    /// the primary has any
    #[arg(long, global = true, env = "SKAK_WAIT_FOR_REPLICAS", value_name = "N")]
    #[arg(default_value = "auto", value_parser = values::wait_for_replicas)]
    wait_for_replicas: WaitForReplicas,

    /// Serve on a Redis that could lose what it acknowledges
    #[arg(long, global = true, env = "SKAK_ALLOW_DATA_LOSS", value_name = "BOOL")]
    #[arg(default_value = "false", value_parser = values::boolean, action = ArgAction::Set)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    allow_data_loss: bool,

    /// Delete a game this long after it finished, such as 90d
    #[arg(
        long,
        global = true,
        env = "SKAK_KEEP_FINISHED",
        value_name = "DURATION"
    )]
    #[arg(default_value = "never", value_parser = values::age_limit)]
    pub keep_finished: AgeLimit,

    /// Abort a game with no clock running after this long with no change
    #[arg(long, global = true, env = "SKAK_ABORT_IDLE", value_name = "DURATION")]
    #[arg(default_value = "never", value_parser = values::age_limit)]
    pub abort_idle: AgeLimit,

    /// Give players back the time that an outage took from them
    #[arg(long, global = true, env = "SKAK_FORGIVE_OUTAGES", value_name = "BOOL")]
    #[arg(default_value = "true", value_parser = values::boolean, action = ArgAction::Set)]
    pub forgive_outages: bool,

    /// Serve the page at /play, where games are watched and played in a browser
    #[arg(long, global = true, env = "SKAK_PAGE", value_name = "BOOL")]
    #[arg(default_value = "true", value_parser = values::boolean, action = ArgAction::Set)]
    pub page: bool,

    /// The address that link previews use, such as https://chess.example [default: the request's]
    #[arg(long, global = true, env = "SKAK_PUBLIC_URL", value_name = "URL")]
    #[arg(default_value = "", value_parser = values::public_url, hide_default_value = true)]
    pub public_url: PublicUrl,

    /// Origins whose pages may call the service, such as https://app.example, or *
    #[arg(long, global = true, env = "SKAK_CORS_ORIGINS", value_name = "LIST")]
    #[arg(default_value = "", value_parser = values::origins, hide_default_value = true)]
    pub cors_origins: List<String>,

    /// Addresses or networks whose X-Forwarded-For, -Host and -Proto are believed, such as 10.0.0.0/8
    #[arg(long, global = true, env = "SKAK_TRUSTED_PROXIES", value_name = "LIST")]
    #[arg(default_value = "", value_parser = values::networks, hide_default_value = true)]
    pub trusted_proxies: List<IpNet>,

    /// Reads, and as many actions, worked on at once, past which the answer is 503
    #[arg(long, global = true, env = "SKAK_MAX_REQUESTS", value_name = "N")]
    #[arg(default_value = "2048", value_parser = trimmed::<NonZeroU32>)]
    pub max_requests: NonZeroU32,

    /// Event streams and long polls open at once, past which the answer is 503
    #[arg(long, global = true, env = "SKAK_MAX_STREAMS", value_name = "N")]
    #[arg(default_value = "20000", value_parser = trimmed::<u32>)]
    pub max_streams: u32,

    /// How long to keep an idle connection open; make it longer than the load balancer does
    // Google's load balancers keep theirs for 600 s, and answer 502 if we close one as they use it.
    #[arg(long, global = true, env = "SKAK_KEEP_ALIVE", value_name = "DURATION")]
    #[arg(default_value = "620s", value_parser = values::duration)]
    pub keep_alive: Duration,

    /// How long to go on serving, unready, after SIGTERM
    #[arg(long, global = true, env = "SKAK_DRAIN", value_name = "DURATION")]
    #[arg(default_value = "2s", value_parser = values::duration)]
    pub drain: Duration,

    /// error, warn, info (a line for each request) or debug
    #[arg(long, global = true, env = "SKAK_LOG", value_name = "LEVEL")]
    #[arg(default_value = "info", value_parser = values::log_level)]
    pub log: LevelFilter,

    /// text or json
    #[arg(long, global = true, env = "SKAK_LOG_FORMAT", value_name = "FORMAT")]
    #[arg(default_value = "text", value_parser = values::log_format)]
    pub log_format: LogFormat,
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve the API
    Serve,
    /// Write a backup of every game, with the secrets that its tokens need
    Export {
        /// A file that doesn't exist yet [default: standard output]
        file: Option<PathBuf>,
    },
    /// Restore a backup into the store
    Import {
        /// [default: standard input]
        file: Option<PathBuf>,
        /// Replace games that the store has in another state
        #[arg(long)]
        overwrite: bool,
        /// Leave out games that can't be read
        #[arg(long)]
        skip_unreadable: bool,
    },
    /// Delete games, whoever made them
    Delete {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
    /// Succeed if the service at --listen is ready
    Health,
}

impl Arguments {
    pub fn durability(&self) -> Durability {
        Durability {
            wait_for_replicas: self.wait_for_replicas,
            allow_data_loss: self.allow_data_loss,
        }
    }

    /// clap names a bad value by its flag alone, though most come from a variable. This names both.
    pub fn read() -> Result<Self> {
        let error = match Self::try_parse() {
            Ok(arguments) => return Ok(arguments),
            Err(error) => error,
        };
        let Some((cause, setting)) =
            std::error::Error::source(&error).zip(setting_at_fault(&error))
        else {
            error.exit();
        };
        bail!("{setting}: {cause}")
    }
}

fn setting_at_fault(error: &clap::Error) -> Option<String> {
    let usage = error.get(ContextKind::InvalidArg)?.to_string();
    let flag = usage.split([' ', '[']).next()?;
    let command = Arguments::command();
    let argument = command
        .get_arguments()
        .find(|argument| argument.get_long() == flag.strip_prefix("--"))?;
    Some(format!("{flag} ({})", argument.get_env()?.display()))
}
