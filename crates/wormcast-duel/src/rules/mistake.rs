//! What is wrong with a rules file, and where.

use std::ops::Range;

/// The most letters of a line that are shown on either side of a mistake.
const CONTEXT: usize = 60;

/// What is wrong with a rules file. Its first line says it all, and the next two point at the place.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(pub(super) String);

impl RulesError {
    /// `span` is in bytes of `text`.
    pub(super) fn at(text: &str, span: Option<Range<usize>>, message: &str) -> Self {
        let Some(span) = span else { return Self(message.to_owned()) };
        let (before, after) = text.split_at(text.floor_char_boundary(span.start));
        let start = before.rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}');
        let (line, column) = (before.matches('\n').count() + 1, start.chars().count() + 1);
        // A tab would be wider than the space under it, and other controls could steer a terminal.
        let plain = |letter: char| if letter.is_control() { ' ' } else { letter };
        let start: String = start.chars().skip(column.saturating_sub(CONTEXT)).map(plain).collect();
        let end = after.lines().next().unwrap_or_default();
        let marked = end[..end.floor_char_boundary(span.len())].chars().count().clamp(1, CONTEXT);
        let end: String = end.chars().take(CONTEXT).map(plain).collect();
        let pointer = " ".repeat(start.chars().count()) + &"^".repeat(marked);
        let message: String = message.chars().map(plain).collect();
        Self(format!("line {line}, column {column}: {message}\n{start}{end}\n{pointer}"))
    }
}
