//! The pages of `docs/`, as HTML for the site.

use std::fs;
use std::path::Path;

use anyhow::Result;
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::root;

const PAGES: [(&str, &str); 9] = [
    ("playing", "Playing"),
    ("maps", "Making maps"),
    ("guide", "Library"),
    ("engines", "Engines"),
    ("languages", "Languages"),
    ("command-line", "Command line"),
    ("formats", "Formats"),
    ("architecture", "Architecture"),
    ("performance", "Performance"),
];

pub fn build(out: &Path) -> Result<()> {
    let docs = root().join("docs");
    fs::create_dir_all(out.join("pictures"))?;
    let links =
        PAGES.map(|(page, title)| format!(r#"<a href="{page}.html">{title}</a>"#)).join("\n");
    for (page, title) in PAGES {
        let text = fs::read_to_string(docs.join(format!("{page}.md")))?;
        let mut events: Vec<_> = Parser::new_ext(&text, Options::ENABLE_TABLES).collect();
        for event in &mut events {
            match event {
                Event::Start(Tag::Link { dest_url, .. }) => {
                    *dest_url = dest_url.replace(".md", ".html").into()
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    fs::copy(docs.join(&**dest_url), out.join(&**dest_url))?;
                }
                _ => {}
            }
        }
        let mut body = String::new();
        pulldown_cmark::html::push_html(&mut body, events.into_iter());
        let html = format!(include_str!("manual.html"), title = title, links = links, body = body);
        fs::write(out.join(format!("{page}.html")), html)?;
    }
    Ok(())
}
