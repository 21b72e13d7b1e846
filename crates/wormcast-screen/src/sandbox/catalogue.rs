//! The host's list of maps, made ready to show.

use crate::kept::{Card, Listed, is_shared};

const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;

pub struct Entry {
    pub id: String,
    pub card: Card,
    /// In seconds.
    age: f64,
}

impl Entry {
    /// Its size and its age, as far as they are known.
    pub fn details(&self) -> String {
        let size = self.card.size.map(|[width, height]| format!("{width}x{height}"));
        let age = match self.age {
            ..MINUTE => Some("just now".to_owned()),
            ..HOUR => Some(format!("{} min ago", (self.age / MINUTE) as u32)),
            ..DAY => Some(format!("{} h ago", (self.age / HOUR) as u32)),
            age if age < 2.0 * DAY => Some("1 day ago".to_owned()),
            age => age.is_finite().then(|| format!("{} days ago", (age / DAY) as u32)),
        };
        let known: Vec<_> = size.into_iter().chain(age).collect();
        if known.is_empty() { "Damaged".to_owned() } else { known.join(", ") }
    }
}

pub struct Catalogue {
    /// The maps that the user has changed, newest first.
    pub work: Vec<Entry>,
    pub drafts: Vec<Entry>,
}

impl Catalogue {
    pub fn new(mut listed: Vec<Listed>) -> Self {
        listed.retain(|map| !is_shared(&map.id));
        listed.sort_by(|a, b| a.age.total_cmp(&b.age));
        let (drafts, work) = listed
            .into_iter()
            .map(|Listed { id, age, card }| Entry { id, card: Card::from_bytes(&card), age })
            .partition(|entry| entry.card.is_draft);
        Self { work, drafts }
    }

    pub fn has(&self, id: &str) -> bool {
        self.work.iter().chain(&self.drafts).any(|entry| entry.id == id)
    }

    /// The ids of the drafts that closed tabs have left.
    pub fn stale_drafts(&self) -> impl Iterator<Item = &str> {
        self.drafts.iter().filter(|draft| draft.age > DAY).map(|draft| draft.id.as_str())
    }
}
