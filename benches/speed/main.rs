//! Measures the release binary over loopback. `docs/performance.md` has the figures.
//!
//! `cargo bench` runs the quick ones, and `cargo bench -- NAME…` those named.

mod baseline;
mod cluster;
mod crowds;
mod driver;
mod fairness;
mod finding;
mod following;
mod games;
mod moves;
mod outage;
mod players;
mod scale;
mod slow_work;
#[path = "../../tests/support/mod.rs"]
mod support;
mod webhooks;
mod wording;

/// Its name, its function, and whether it is quick.
type Benchmark = (&'static str, fn(), bool);

const ALL: &[Benchmark] = &[
    ("moves", moves::beside_the_baseline, true),
    ("synced", moves::with_every_write_synced, true),
    ("replicated", moves::with_a_replica, true),
    ("cluster", cluster::work_of_a_commit, true),
    ("many-games", moves::many_games, false),
    ("embedded", moves::embedded, true),
    ("long-games", scale::long_games, true),
    ("memory", scale::redis_memory, true),
    ("listing", scale::listing, true),
    ("waiting", finding::waiting, true),
    ("filters", finding::filters, true),
    ("export", finding::export, false),
    ("million", scale::million_games, false),
    ("soak", scale::soak, false),
    ("streams", following::streams, true),
    ("player-streams", players::streams, true),
    ("erasing", players::erasing, true),
    ("flags", following::flags, true),
    ("starts", following::starts, true),
    ("webhooks", webhooks::failing_receivers, true),
    ("huge-webhooks", webhooks::huge_updates, true),
    ("outage", outage::recovery, true),
    ("watchers", crowds::watchers, true),
    ("catching-up", crowds::catching_up, true),
    ("feed-consumers", crowds::feed_consumers, true),
    ("stalled-readers", fairness::stalled_readers, true),
    ("large-records", fairness::large_records, true),
    ("flooding", fairness::flooding, true),
    ("long-imports", fairness::long_imports, true),
    ("slow-flags", fairness::slow_flags, true),
    ("ending-flags", fairness::ending_flags, true),
    ("stalled-uploads", fairness::stalled_uploads, true),
    ("searches", fairness::searches, true),
    ("wording", wording::moves, true),
    ("solver", slow_work::solver, true),
    ("imports", slow_work::imports, true),
    ("pictures", slow_work::pictures, true),
    ("animations", slow_work::animations, true),
    (baseline::SERVE, baseline::serve, false),
];

fn main() {
    let named: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"))
        .collect();
    assert!(
        named
            .iter()
            .all(|name| ALL.iter().any(|known| known.0 == name)),
        "the names are {:?}",
        ALL.iter().map(|known| known.0).collect::<Vec<_>>()
    );
    drop(rlimit::increase_nofile_limit(1 << 20));
    for &(name, run, quick) in ALL {
        if named.iter().any(|wanted| wanted == name) || named.is_empty() && quick {
            println!("== {name}");
            run();
        }
    }
}
