//! Games to play, with the oracle's FEN after each move to check every reply by.

use std::collections::HashSet;
use std::ops::Range;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use shakmaty::fen::{Epd, Fen};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, EnPassantMode, Move, Position};

use crate::driver::{Clients, Timing, request, request_with, value};
use crate::support::{corpus, tournament};

/// Each ply's SAN, and the FEN after it.
pub type Script = Vec<(String, String)>;

fn script(plies: usize, mut next: impl FnMut(&Chess) -> Option<Move>) -> Option<Script> {
    let mut position = Chess::default();
    let ply = |_| {
        let mv = next(&position)?;
        let san = SanPlus::from_move_and_play_unchecked(&mut position, mv);
        Some((
            san.to_string(),
            Fen::from_position(&position, EnPassantMode::Legal).to_string(),
        ))
    };
    (0..plies).map(ply).collect()
}

/// The first 80 plies of a tournament's games, or of made-up ones where there is no corpus.
pub fn eighty_plies() -> Vec<Script> {
    let Some(corpus) = corpus::folder_if_set() else {
        return made_up(80);
    };
    let games = tournament::games(&corpus);
    let long_enough = games.iter().filter(|moves| moves.len() > 80);
    let replay = |moves: &Vec<SanPlus>| {
        let mut rest = moves.iter();
        script(80, |position| rest.next()?.san.to_move(position).ok())
    };
    long_enough.filter_map(replay).collect()
}

/// Quiet games that never repeat a position, and push a pawn only when the 75-move rule draws near.
pub fn made_up(plies: usize) -> Vec<Script> {
    let game = |seed| {
        let (mut rng, mut seen) = (StdRng::seed_from_u64(seed), HashSet::new());
        script(plies, |position| {
            let mut legal = position.legal_moves();
            legal.shuffle(&mut rng);
            legal.sort_by_key(|mv| {
                (
                    mv.is_capture(),
                    mv.is_zeroing()
                        != (position.halfmoves() > 60 || position.fullmoves().get() < 3),
                )
            });
            legal.into_iter().find(|&mv| {
                let after = position.clone().play(mv).unwrap();
                !after.is_game_over()
                    && after.halfmoves() < 150
                    && seen.insert(Epd::from_position(&after, EnPassantMode::Legal))
            })
        })
    };
    (0..).filter_map(game).take(20).collect()
}

/// Games on a server, and how they are played.
pub struct Boards<'a> {
    pub ids: Vec<String>,
    pub scripts: &'a [Script],
    pub keyed: bool,
    /// False only for the baseline, which knows no chess.
    pub checked: bool,
    /// Each game's, for White and for Black. With none, the API key moves.
    pub credentials: Vec<[String; 2]>,
}

impl<'a> Boards<'a> {
    /// Timed games, each between two players of its own.
    pub async fn create(clients: &mut Clients, count: usize, scripts: &'a [Script]) -> Self {
        let players = |n| {
            format!(
                r#"{{"white":{{"id":"w{n}"}},"black":{{"id":"b{n}"}},"time_control":"30m+10s"}}"#
            )
        };
        Self {
            ids: create(clients, count, players).await,
            scripts,
            keyed: false,
            checked: true,
            credentials: Vec::new(),
        }
    }

    pub async fn use_tokens(&mut self, clients: &mut Clients) {
        let mut tokens = vec![Default::default(); self.ids.len()];
        let fetch =
            |game: usize| request(&format!("GET /v1/games/{}/tokens", self.ids[game]), "", "");
        let keep = |game: usize, reply: &[u8]| {
            tokens[game] =
                ["\"white\":\"", "\"black\":\""].map(|seat| value(reply, seat, b'"').into());
        };
        clients.run(0, self.ids.len(), fetch, keep).await;
        self.credentials = tokens;
    }

    pub async fn use_player_keys(&mut self, clients: &mut Clients) {
        self.credentials = vec![Default::default(); self.ids.len()];
        for (seat, letter) in ['w', 'b'].into_iter().enumerate() {
            let make = |game| request(&format!("POST /v1/players/{letter}{game}/keys"), "", "");
            let keep = |game: usize, reply: &[u8]| {
                self.credentials[game][seat] = value(reply, "\"key\":\"", b'"').into();
            };
            clients.run(0, self.ids.len(), make, keep).await;
        }
    }

    pub fn request(&self, game: usize, ply: usize) -> String {
        let key = if self.keyed {
            format!("Idempotency-Key: message-{ply}\r\n")
        } else {
            String::new()
        };
        let line = format!("POST /v1/games/{}/moves", self.ids[game]);
        let body = format!(r#"{{"move":"{}"}}"#, self.ply(game, ply).0);
        match self.credentials.get(game) {
            Some(credentials) => request_with(&credentials[ply % 2], &line, &key, &body),
            None => {
                let seat = ["white", "black"][ply % 2];
                request(&line, &format!("Skak-Seat: {seat}\r\n{key}"), &body)
            }
        }
    }

    fn ply(&self, game: usize, ply: usize) -> &(String, String) {
        &self.scripts[game % self.scripts.len()][ply]
    }

    /// Plays each ply in every game before the next, on each instance in turn.
    pub async fn play(&self, clients: &mut Clients, plies: Range<usize>) -> Timing {
        let mut timing = Timing::default();
        for ply in plies {
            let check = |game, reply: &[u8]| {
                assert!(!self.checked || value(reply, "\"fen\":\"", b'"') == self.ply(game, ply).1)
            };
            timing.add(
                clients
                    .run(ply, self.ids.len(), |game| self.request(game, ply), check)
                    .await,
            );
        }
        timing
    }
}

pub async fn create(
    clients: &mut Clients,
    count: usize,
    body: impl Fn(usize) -> String,
) -> Vec<String> {
    let mut ids = vec![String::new(); count];
    let keep = |n: usize, reply: &[u8]| ids[n] = value(reply, "\"id\":\"", b'"').into();
    clients
        .run(0, count, |n| request("POST /v1/games", "", &body(n)), keep)
        .await;
    ids
}
