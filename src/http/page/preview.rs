//! The Open Graph tags from which a chat makes its preview of a game's link.

use html_escape::encode_double_quoted_attribute;

use crate::chess::{Color, color_name};
use crate::game::{Game, Status};
use crate::record::Record;

const PICTURE_PIXELS: &str = "512";

pub fn tags(record: &Record, public_url: &str) -> String {
    let Record { id, etag, game, .. } = record;
    // Colours may be drawn or chosen as the game begins.
    let has_colors = game.has_begun() && game.status != Status::ChoosingColor;
    let name = |color| {
        let unnamed = if has_colors { color_name(color) } else { "?" };
        game.player(color).name.as_deref().unwrap_or(unnamed)
    };
    let title = format!("{} – {}", name(Color::White), name(Color::Black));
    // Chat services keep a picture for as long as its address stays the same.
    let picture = format!("{public_url}/v1/games/{id}/board.png?size={PICTURE_PIXELS}&etag={etag}");

    // There is no `og:url`, since a preview that led there would drop the token from a player's link.
    let properties = [
        ("og:type", "website"),
        ("og:site_name", "skak"),
        ("og:title", &title),
        ("og:description", &description(game)),
        ("og:image", &picture),
        ("og:image:width", PICTURE_PIXELS),
        ("og:image:height", PICTURE_PIXELS),
        ("og:image:alt", "The board"),
    ];
    let mut tags = String::new();
    for (property, content) in properties {
        let content = encode_double_quoted_attribute(content);
        tags += &format!("<meta property=\"{property}\" content=\"{content}\">\n    ");
    }
    // Discord shows the board large only with this.
    tags + r#"<meta name="twitter:card" content="summary_large_image">"#
}

fn description(game: &Game) -> String {
    match game.status {
        Status::Waiting | Status::ChoosingColor => "A game of chess, about to begin.".into(),
        Status::Active | Status::Sealing { .. } => format!(
            "A game of chess at move {}, with {} to play.",
            game.position().move_number(),
            color_name(game.turn())
        ),
        Status::Adjourned { .. } => "An adjourned game of chess.".into(),
        Status::Paused { .. } => "A paused game of chess.".into(),
        Status::Finished(outcome) => game.message_for(outcome).to_string(),
    }
}
