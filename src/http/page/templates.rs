//! The page's HTML, filled in with its words in one language.

use std::collections::BTreeMap;

use html_escape::encode_double_quoted_attribute;
use serde_json::json;

use crate::language::{Language, Locale};

// Their addresses are relative, so that they also work under a proxy's prefix.
const HOME: &str = include_str!("../../page/home.html");
const START: &str = include_str!("../../page/start.html");
const KEY_NEEDED: &str = include_str!("../../page/key-needed.html");
const GAME: &str = include_str!("../../page/game.html");

#[derive(Clone, Copy)]
pub struct Templates {
    pub locale: Locale,
    /// Whether a game can be created with no API key.
    pub can_start: bool,
}

impl Templates {
    pub fn home(self) -> String {
        let start = if self.can_start { START } else { KEY_NEEDED };
        self.fill(&HOME.replacen("<!-- start -->", start, 1))
    }

    /// The preview goes in last, since it holds players' names.
    pub fn game(self, preview: &str) -> String {
        self.fill(GAME)
            .replacen("<!-- link preview -->", preview, 1)
    }

    /// Replaces each `{{id}}`. The scripts find all that they need in `{{served}}`.
    fn fill(self, template: &str) -> String {
        let mut texts = self.locale.page_words();
        let served = json!({"words": texts, "letters": letters(), "canStart": self.can_start});
        texts.insert("served", served.to_string());
        texts.insert("language", self.locale.code().into());

        let mut parts = template.split("{{");
        let mut html = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (id, rest) = part.split_once("}}").expect("a placeholder is closed");
            html += &encode_double_quoted_attribute(&texts[id]);
            html += rest;
        }
        html
    }
}

/// Each language's letters for these pieces, with spaces between them.
fn letters() -> BTreeMap<&'static str, String> {
    let letters_of = |language: Language| (language.as_str(), language.in_own_letters("K Q R B N"));
    Language::ALL.map(letters_of).into()
}
