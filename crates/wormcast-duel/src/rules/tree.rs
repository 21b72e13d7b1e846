//! A rules file as a tree whose every part knows its place in the text.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub type Node<'a> = Spanned<DeValue<'a>>;

/// The keys whose values are the player's own words.
const FREE_TEXT: [&str; 2] = ["name", "about"];

pub fn table_in<'t, 'a>(table: &'t DeTable<'a>, key: &str) -> Option<&'t DeTable<'a>> {
    table.get(key)?.get_ref().as_table()
}

pub fn as_table_mut<'t, 'a>(node: &'t mut Node<'a>) -> Option<&'t mut DeTable<'a>> {
    if let DeValue::Table(table) = node.get_mut() { Some(table) } else { None }
}

/// Sets a key, which takes the place in the text of its `value`.
pub fn set<'a>(table: &mut DeTable<'a>, key: &str, value: Node<'a>) {
    table.insert(Spanned::new(value.span(), key.to_owned().into()), value);
}

/// Merges tables, and replaces anything else.
pub fn overlay<'a>(base: &mut DeTable<'a>, changes: DeTable<'a>) {
    for (key, mut change) in changes {
        match (base.get_mut(&key).and_then(as_table_mut), as_table_mut(&mut change)) {
            (Some(base), Some(changes)) => overlay(base, std::mem::take(changes)),
            _ => _ = base.insert(key, change),
        }
    }
}

/// Puts every word that is a choice, such as `"Bounce"`, in lower case.
pub fn lower_words(table: &mut DeTable) {
    fn lower(node: &mut Node) {
        match node.get_mut() {
            DeValue::String(word) => *word = word.to_lowercase().into(),
            DeValue::Array(nodes) => nodes.iter_mut().for_each(lower),
            DeValue::Table(table) => lower_words(table),
            _ => {}
        }
    }
    for (key, node) in table.iter_mut() {
        if !(node.get_ref().is_str() && FREE_TEXT.contains(&&**key.get_ref())) {
            lower(node);
        }
    }
}
