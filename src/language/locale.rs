//! The languages that skak answers in: one for each file in `locales/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
use fluent_syntax::ast::Entry;
use rust_embed::Embed;

use super::letters::Language;
use super::message::Message;

#[derive(Embed)]
#[folder = "src/locales"]
struct Files;

/// What the ids of the page's own words begin with.
const PAGE: &str = "page_";

struct Translation {
    /// The file's name without its ending, such as `da`.
    code: String,
    sentences: FluentBundle<FluentResource>,
    page_ids: Vec<String>,
}

/// English comes first.
static TRANSLATIONS: LazyLock<Vec<Translation>> = LazyLock::new(|| {
    let mut all: Vec<_> = Files::iter()
        .filter(|name| name.ends_with(".ftl"))
        .map(|name| Translation::load(&name))
        .collect();
    all.sort_by_key(|translation| translation.code != "en");
    all
});

impl Translation {
    /// The files are part of the binary, and a test loads each.
    fn load(file_name: &str) -> Self {
        let code = file_name.trim_end_matches(".ftl");
        let file = Files::get(file_name).expect("the file was listed");
        let text = String::from_utf8(file.data.into()).expect("a locale is in UTF-8");
        let resource = FluentResource::try_new(text)
            .unwrap_or_else(|(_, errors)| panic!("{file_name} can't be read: {errors:?}"));

        let page_ids = resource.entries().filter_map(|entry| match entry {
            Entry::Message(message) if message.id.name.starts_with(PAGE) => {
                Some(message.id.name.to_owned())
            }
            _ => None,
        });
        let page_ids = page_ids.collect();

        let language = code.parse().expect("a locale is named for its language");
        let mut sentences = FluentBundle::new_concurrent(vec![language]);
        // The marks are invisible, and would spoil a move that a player copies from a sentence.
        sentences.set_use_isolating(false);
        sentences
            .add_resource(resource)
            .expect("no id stands twice in a locale");
        Self {
            code: code.into(),
            sentences,
            page_ids,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Locale(usize);

impl Locale {
    pub const ENGLISH: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..TRANSLATIONS.len()).map(Self)
    }

    /// By its ISO 639 code, in either case.
    pub fn named(code: &str) -> Option<Self> {
        Self::all().find(|locale| locale.code().eq_ignore_ascii_case(code))
    }

    /// English for a language that skak reads and doesn't speak.
    pub fn of(language: Language) -> Self {
        Self::named(language.as_str()).unwrap_or(Self::ENGLISH)
    }

    pub fn code(self) -> &'static str {
        &TRANSLATIONS[self.0].code
    }

    pub(super) fn is(self, language: Language) -> bool {
        self.code() == language.as_str()
    }

    /// This locale if it has the message, and otherwise English.
    pub fn or_english_for(self, message: &Message) -> Self {
        if self.sentences().has_message(&message.id) {
            self
        } else {
            Self::ENGLISH
        }
    }

    /// The page's own words, by their ids less the prefix, and in English where this locale lacks any.
    pub fn page_words(self) -> BTreeMap<&'static str, String> {
        let mut words = Self::ENGLISH.own_page_words();
        words.extend(self.own_page_words());
        words
    }

    /// Fluent writes a variable that has no value as `{$name}`, which the page then fills in.
    pub(super) fn own_page_words(self) -> BTreeMap<&'static str, String> {
        let sentences = self.sentences();
        let word = |id: &'static String| {
            let pattern = sentences.get_message(id)?.value()?;
            let text = sentences.format_pattern(pattern, None, &mut Vec::new());
            Some((id.strip_prefix(PAGE)?, text.into_owned()))
        };
        let ids = &TRANSLATIONS[self.0].page_ids;
        ids.iter().filter_map(word).collect()
    }

    pub(super) fn sentences(self) -> &'static FluentBundle<FluentResource> {
        &TRANSLATIONS[self.0].sentences
    }
}
