//! What a commit costs a Cluster, by how many primaries that has.

use crate::driver::{Clients, block_on};
use crate::games::{Boards, eighty_plies};
use crate::support::process::PATIENCE;
use crate::support::redis::Redis;
use crate::support::skak::Skak;
use crate::support::topology::{Setup, Topology};

const GAMES: usize = 1000;
const PLIES: usize = 80;

pub fn work_of_a_commit() {
    let scripts = eighty_plies();
    for primaries in [3, 6] {
        let setup = Setup {
            primaries: Some(primaries),
            replicas: Some(0),
            ..Setup::default()
        };
        let cluster = Topology::cluster_with(PATIENCE, &setup);
        let skak = Skak::unheard_with(&cluster.url(), &[("SKAK_ALLOW_DATA_LOSS", "true")]);
        let total = |count: fn(&Redis) -> f64| cluster.servers.iter().map(count).sum::<f64>();
        let totals = || [total(commands), total(messages)];

        let (before, after) = block_on(async {
            let mut clients = Clients::connect(&[skak.port]).await;
            let boards = Boards::create(&mut clients, GAMES, &scripts).await;
            let before = totals();
            boards.play(&mut clients, 0..PLIES).await;
            (before, totals())
        });
        let [commands, messages] = [0, 1].map(|n| (after[n] - before[n]) / (GAMES * PLIES) as f64);
        println!(
            "{primaries} primaries: {commands:.2} commands and {messages:.4} messages between nodes, a move"
        );
    }
}

/// Those that scripts call are among them.
fn commands(server: &Redis) -> f64 {
    let count = server.info("total_commands_processed");
    count.unwrap().parse().unwrap()
}

fn messages(server: &Redis) -> f64 {
    let info: redis::InfoDict = server.command("CLUSTER INFO");
    info.get("cluster_stats_messages_sent").unwrap()
}
