//! The pages of `docs/`, as HTML for the site.

use std::fs;
use std::path::Path;

use anyhow::Result;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::workspace::root;

const PAGES: [(&str, &str); 13] = [
    ("playing", "Playing"),
    ("hosting", "Hosting"),
    ("maps", "Making maps"),
    ("guide", "Library"),
    ("fluids", "Fluids"),
    ("looks", "Looks"),
    ("engines", "Engines"),
    ("bevy", "Bevy"),
    ("languages", "Languages"),
    ("command-line", "Command line"),
    ("formats", "Formats"),
    ("architecture", "Architecture"),
    ("performance", "Performance"),
];

/// These are reached from the page of languages, and not from the header.
const LANGUAGES: [(&str, &str); 5] = [
    ("c", "C"),
    ("dotnet", "C#"),
    ("javascript", "JavaScript"),
    ("lua", "Lua"),
    ("python", "Python"),
];

pub fn build(out: &Path) -> Result<()> {
    let docs = root().join("docs");
    fs::create_dir_all(out.join("pictures"))?;
    let links =
        PAGES.map(|(page, title)| format!(r#"<a href="{page}.html">{title}</a>"#)).join("\n");
    let contents = links.replace("<a", "<p><a");
    let index = format!(
        include_str!("manual.html"),
        title = "The manual",
        links = "",
        body = format!("<h1>The manual</h1>\n{contents}")
    );
    fs::write(out.join("index.html"), index)?;
    for (page, title) in PAGES.into_iter().chain(LANGUAGES) {
        let text = fs::read_to_string(docs.join(format!("{page}.md")))?;
        let mut events: Vec<_> = Parser::new_ext(&text, Options::ENABLE_TABLES).collect();
        name_headings(&mut events);
        for event in &mut events {
            if let Event::Start(Tag::Link { dest_url, .. }) = event {
                *dest_url = dest_url.replace(".md", ".html").into();
            }
        }
        copy_pictures(&mut events, &docs, out)?;
        let events = events.into_iter().flat_map(with_room_to_scroll).flat_map(with_whole_flags);
        let mut body = String::new();
        pulldown_cmark::html::push_html(&mut body, events);
        let html = format!(include_str!("manual.html"), title = title, links = links, body = body);
        fs::write(out.join(format!("{page}.html")), html)?;
    }
    Ok(())
}

/// The site's 1.5 MB go to the game, so a large picture gives way to its description.
fn copy_pictures(events: &mut [Event], docs: &Path, out: &Path) -> Result<()> {
    const MOST_BYTES: u64 = 8000;
    let mut is_left_out = false;
    for event in events {
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                let source = docs.join(&**dest_url);
                is_left_out = source.metadata()?.len() > MOST_BYTES;
                if is_left_out {
                    *event = Event::Start(Tag::Emphasis);
                } else {
                    fs::copy(source, out.join(&**dest_url))?;
                }
            }
            Event::End(TagEnd::Image) if is_left_out => *event = Event::End(TagEnd::Emphasis),
            _ => {}
        }
    }
    Ok(())
}

/// Gives each heading the id that a code host gives it, so that one link serves both.
fn name_headings(events: &mut [Event]) {
    let mut words = String::new();
    // Going backward, a heading's words come before its start.
    for event in events.iter_mut().rev() {
        match event {
            Event::End(TagEnd::Heading(_)) => words.clear(),
            Event::Text(text) | Event::Code(text) => words.insert_str(0, text),
            Event::Start(Tag::Heading { id, .. }) => {
                let mut slug = words.to_lowercase().replace(' ', "-");
                slug.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
                *id = Some(slug.into());
            }
            _ => {}
        }
    }
}

/// A picture that is shrunk to a phone's width cannot be read, so it scrolls instead.
fn with_room_to_scroll(event: Event) -> Vec<Event> {
    match event {
        Event::Start(Tag::Image { ref dest_url, .. }) => {
            let class = if dest_url.ends_with(".svg") { "wide" } else { "fitted" };
            vec![Event::InlineHtml(format!(r#"<span class="{class}">"#).into()), event]
        }
        Event::End(TagEnd::Image) => vec![event, Event::InlineHtml("</span>".into())],
        _ => vec![event],
    }
}

/// A browser would break a flag's line after any of its hyphens.
fn with_whole_flags(event: Event) -> Vec<Event> {
    let Event::Code(code) = &event else { return vec![event] };
    let html = |tag: &'static str| Event::InlineHtml(tag.into());
    let words = code.split_inclusive(' ').flat_map(|word| {
        let (bare, space) = word.split_at(word.trim_end().len());
        let is_flag = bare.trim_start_matches('[').starts_with('-');
        let open = html(if is_flag { r#"<span class="flag">"# } else { "" });
        let close = html(if is_flag { "</span>" } else { "" });
        [open, Event::Text(bare.to_owned().into()), close, Event::Text(space.to_owned().into())]
    });
    [html("<code>")].into_iter().chain(words).chain([html("</code>")]).collect()
}
