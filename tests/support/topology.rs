//! Redis as it is run in production: a Sentinel set or a Cluster, reached as a user with the least rights.

use std::time::{Duration, Instant};

use redis::Value;

use super::process::eventually;
use super::redis::{LOGIN, Redis, least_rights, least_sentinel_rights};
use super::tls::Certificates;

const SLOTS: usize = 16_384;
/// In the first shard, whose primary is the worst to lose: it has the clock and the identity.
const FIRST_KEY: &str = "skak:{ms3}:identity";

pub struct Topology {
    pub servers: Vec<Redis>,
    /// None in a Cluster.
    pub sentinels: Vec<Redis>,
}

/// What all the servers of a topology have in common.
#[derive(Default)]
pub struct Setup<'a> {
    /// More lines for the configuration of each server but the sentinels.
    pub config: &'a str,
    /// Makes every link use TLS, with the certificate that is valid only for the name `localhost`.
    pub tls: Option<&'a Certificates>,
    /// How many each primary has, if not two under Sentinel and one in a Cluster.
    pub replicas: Option<usize>,
    /// How many a Cluster has, if not three.
    pub primaries: Option<usize>,
}

/// How a primary ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Killed,
    CutOffAndKilled,
    /// It keeps its connections open, and wakes believing that it is still the primary.
    Frozen,
    /// By a bare `SENTINEL FAILOVER`, or by `CLUSTER FAILOVER`.
    ReplacedOnCommand,
}

impl Setup<'_> {
    fn server(&self, config: &str) -> Redis {
        let lines = [
            least_rights(),
            "repl-diskless-sync-delay 0",
            // Its replicas are what make it safe.
            "appendfsync everysec",
            self.config,
            config,
        ];
        self.run(&lines.join("\n"), &[])
    }

    fn run(&self, config: &str, arguments: &[&str]) -> Redis {
        match self.tls {
            Some(certificates) => certificates.serve("localhost", config, arguments),
            None => Redis::run("redis-server", config, arguments),
        }
    }
}

impl Topology {
    /// A primary, two replicas and three sentinels, which give the primary up after `timeout`.
    pub fn sentinel(timeout: Duration) -> Self {
        Self::sentinel_with(timeout, &Setup::default())
    }

    pub fn sentinel_with(timeout: Duration, setup: &Setup) -> Self {
        let mut servers = vec![setup.server("")];
        let port = servers[0].public_port;
        let replicas = setup.replicas.unwrap_or(2);
        for _ in 0..replicas {
            servers.push(setup.server(&format!("replicaof 127.0.0.1 {port}")));
        }
        await_replicas(&servers[0], replicas);
        let config = format!(
            "sentinel monitor games 127.0.0.1 {port} 2\n\
             sentinel down-after-milliseconds games {}\n\
             sentinel failover-timeout games 5000\n\
             {}",
            timeout.as_millis(),
            least_sentinel_rights()
        );
        let sentinels = Vec::from([(); 3].map(|()| setup.run(&config, &["--sentinel"])));
        for sentinel in &sentinels {
            let knows_all = || {
                sentinel
                    .info("master0")
                    .filter(|primary| primary.ends_with(&format!("slaves={replicas},sentinels=3")))
            };
            eventually("the sentinels know everyone", knows_all);
        }
        Self { servers, sentinels }
    }

    /// Three primaries with a replica each, which give a node up after `timeout`.
    pub fn cluster(timeout: Duration) -> Self {
        Self::cluster_with(timeout, &Setup::default())
    }

    pub fn cluster_with(timeout: Duration, setup: &Setup) -> Self {
        let config = format!(
            "cluster-enabled yes\ncluster-node-timeout {}",
            timeout.as_millis()
        );
        let each = setup.replicas.unwrap_or(1);
        let count = setup.primaries.unwrap_or(3);
        let servers: Vec<_> = (0..count + count * each)
            .map(|_| setup.server(&config))
            .collect();
        let (primaries, replicas) = servers.split_at(count);
        for (n, primary) in primaries.iter().enumerate() {
            primary.command::<()>(&format!(
                "CLUSTER ADDSLOTSRANGE {} {}",
                SLOTS * n / count,
                SLOTS * (n + 1) / count - 1
            ));
            primary.command::<()>(&format!("CLUSTER SET-CONFIG-EPOCH {}", n + 1));
        }
        for (n, server) in servers.iter().enumerate() {
            servers[..n].iter().for_each(|other| {
                server.command(&format!("CLUSTER MEET 127.0.0.1 {}", other.public_port))
            });
        }
        for (primary, replica) in primaries.iter().cycle().zip(replicas) {
            let follow = format!("CLUSTER REPLICATE {}", node_id(primary));
            eventually("the replica knows its primary", || {
                replica.try_command::<()>(&follow).ok()
            });
        }
        primaries
            .iter()
            .for_each(|primary| await_replicas(primary, each));
        for server in &servers {
            eventually("every node knows the whole cluster", || {
                let info: String = server.command("CLUSTER INFO");
                let nodes: String = server.command("CLUSTER NODES");
                let is_up = info.contains("cluster_state:ok");
                // A node that needn't cover every slot is up before it has heard of them all.
                let has_every_slot = info.contains(&format!("cluster_slots_ok:{SLOTS}"));
                (is_up && has_every_slot && nodes.matches("slave").count() == count * each)
                    .then_some(())
            });
        }
        Self {
            servers,
            sentinels: Vec::new(),
        }
    }

    pub fn is_cluster(&self) -> bool {
        self.sentinels.is_empty()
    }

    pub fn url(&self) -> String {
        let hosts = |seeds: &[Redis]| Vec::from_iter(seeds.iter().map(Redis::address)).join(",");
        if self.is_cluster() {
            // One seed only, so that the others must be discovered.
            return format!("redis+cluster://{LOGIN}@{}", hosts(&self.servers[..1]));
        }
        let options = "sentinel_username=watcher&sentinel_password=OTHER";
        format!(
            "redis+sentinel://{LOGIN}@{}/games?{options}",
            hosts(&self.sentinels)
        )
    }

    /// The URL of a topology that has TLS. Its seeds go by name, but its servers announce addresses.
    pub fn tls_url(&self, certificates: &Certificates) -> String {
        let url = self
            .url()
            .replace("redis+", "rediss+")
            .replace("127.0.0.1", "localhost");
        let separator = if url.contains('?') { '&' } else { '?' };
        let ca = certificates.path("ca");
        format!("{url}{separator}ca={ca}&{}", certificates.client_options())
    }

    /// Ends the first shard's primary, and brings it back once another has taken its place. Says when it ended.
    pub fn fail_over(&mut self, end: End) -> Instant {
        let old = self.primary_other_than(None);
        if end == End::CutOffAndKilled {
            self.servers[old].cut_replication();
            // Not a wait for anything: this is how far the replicas are to be behind.
            std::thread::sleep(Duration::from_secs(1));
        }
        let ended = Instant::now();
        match end {
            End::Killed | End::CutOffAndKilled => {
                self.servers[old].kill();
                self.primary_other_than(Some(old));
                self.servers[old].restart();
            }
            End::Frozen => {
                self.servers[old].process.signal("STOP");
                self.primary_other_than(Some(old));
                self.servers[old].process.signal("CONT");
            }
            End::ReplacedOnCommand => {
                self.command_a_failover(old);
                self.primary_other_than(Some(old));
            }
        }
        ended
    }

    fn command_a_failover(&self, old: usize) {
        if self.is_cluster() {
            let replica = &self.servers[(old + 3) % self.servers.len()];
            replica.command::<()>("CLUSTER FAILOVER");
        } else {
            eventually("the sentinel has a replica to promote", || {
                self.sentinels[0]
                    .try_command::<()>("SENTINEL FAILOVER games")
                    .ok()
            });
        }
    }

    /// Whether the game lies on this server.
    pub fn holds(&self, server: usize, game_id: &str) -> bool {
        let keys: Vec<String> = self.servers[server].command(&format!("KEYS *:game:{game_id}"));
        !keys.is_empty()
    }

    /// Waits until the first shard has such a primary, and says which server it is.
    pub fn primary_other_than(&self, old: Option<usize>) -> usize {
        let is_primary = |server: &Redis| {
            let names_it = |sentinel: &Redis| {
                sentinel
                    .command::<(String, u16)>("SENTINEL GET-MASTER-ADDR-BY-NAME games")
                    .1
                    == server.public_port
            };
            self.sentinels.iter().all(names_it)
                && server
                    .try_command::<Value>(&format!("GET {FIRST_KEY}"))
                    .is_ok()
        };
        eventually("there is a primary", || {
            (0..self.servers.len()).find(|&n| Some(n) != old && is_primary(&self.servers[n]))
        })
    }

    /// Moves a slot from one primary of a Cluster to another, a key at a time, as `redis-cli --cluster` does.
    /// `midway` is called while the slot's keys are split between the two.
    pub fn migrate(&self, slot: u16, from: usize, to: usize, midway: impl FnOnce()) {
        let (source, target, mut midway) = (&self.servers[from], &self.servers[to], Some(midway));
        target.command::<()>(&format!(
            "CLUSTER SETSLOT {slot} IMPORTING {}",
            node_id(source)
        ));
        source.command::<()>(&format!(
            "CLUSTER SETSLOT {slot} MIGRATING {}",
            node_id(target)
        ));
        while let Some(key) = source
            .command::<Vec<String>>(&format!("CLUSTER GETKEYSINSLOT {slot} 1"))
            .pop()
        {
            source.command::<()>(&format!("MIGRATE 127.0.0.1 {} {key} 0 30000", target.port));
            if let Some(midway) = midway.take_if(|_| key.contains(":game:")) {
                midway();
            }
        }
        assert!(midway.is_none(), "slot {slot} held no game");
        for server in [target, source] {
            server.command::<()>(&format!("CLUSTER SETSLOT {slot} NODE {}", node_id(target)));
        }
    }
}

fn node_id(server: &Redis) -> String {
    server.command("CLUSTER MYID")
}

/// Until that many replicas confirm writes, which is a little later than they are listed.
pub fn await_replicas(primary: &Redis, count: usize) {
    eventually("the replicas are in step", || {
        let info: String = primary.command("INFO replication");
        (info.matches("state=online").count() == count).then_some(())
    });
    let mut connection = primary.connect();
    // A write that needs no key, and so suits any node.
    redis::cmd("FUNCTION")
        .arg("FLUSH")
        .exec(&mut connection)
        .unwrap();
    let confirmed: usize = redis::cmd("WAIT")
        .arg(count)
        .arg(60_000)
        .query(&mut connection)
        .unwrap();
    assert_eq!(confirmed, count);
}
