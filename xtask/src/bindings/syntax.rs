//! Small pieces of Rust syntax, as text.

use quote::ToTokens;
use syn::{Attribute, Expr, ExprLit, Lit, Meta};

/// Returns a type or an expression with no spaces, such as `Option<f32>`.
pub fn compact(syntax: &impl ToTokens) -> String {
    syntax.to_token_stream().to_string().replace(' ', "")
}

/// Returns the lines of a doc comment.
pub fn doc_lines(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}

/// Indents each line that is not empty by four spaces.
pub fn indented(text: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { "\n".into() } else { format!("    {line}\n") })
        .collect()
}

/// Returns a doc comment as one line, without the line that gives the usual arguments.
pub fn summary(doc: &[String]) -> String {
    let lines = doc.iter().filter(|line| !line.starts_with("Usually "));
    lines.cloned().collect::<Vec<_>>().join(" ")
}
