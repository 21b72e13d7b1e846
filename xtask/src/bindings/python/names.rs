//! C's types, names and comments, as Python writes them.

use crate::bindings::interface::{Interface, Struct};
use crate::bindings::syntax::summary;

pub fn class_name(base: &str) -> &str {
    base.trim_start_matches("Wc")
}

/// Returns the expression for the `Kind` that converts a type.
pub fn kind(base: &str) -> String {
    match base {
        "c_char" => "_kinds.TEXT".into(),
        "WcBytes" => "_lists.BYTES".into(),
        _ if base.starts_with("Wc") => format!("_{}", class_name(base)),
        _ => format!("_kinds.{}", base.to_uppercase()),
    }
}

/// Returns the hint for a value that users are given.
pub fn result_hint(base: &str) -> &str {
    match base {
        "u8" | "i32" | "i64" | "u64" => "int",
        "f32" => "float",
        "c_char" => "str",
        "WcBytes" => "bytes",
        "WcConvex" => "list[Pixel]",
        _ => class_name(base),
    }
}

/// Returns the hint for a value that users give.
pub fn argument_hint<'a>(interface: &Interface, base: &'a str) -> &'a str {
    match base {
        "c_char" => "str | _os.PathLike[str]",
        "WcMaterial" => "Material | int",
        "WcFluid" => "Fluid | int",
        _ if interface.find_type(base).is_some_and(Struct::is_tuple) => "Numbers",
        _ => result_hint(base),
    }
}

/// Returns a parameter's name, clear of Python's own words.
pub fn parameter_name(name: &str) -> &str {
    match name {
        "from" => "start",
        "bytes" => "data",
        other => other,
    }
}

/// Returns a constant such as `WC_LAYER_SHOTS` as a member of its enum, or another default as it is.
pub fn value(base: &str, text: &str) -> String {
    let prefix = format!("WC_{}_", class_name(base).to_uppercase());
    match (text.strip_prefix(&prefix), text) {
        (Some(member), _) => format!("{}.{member}", class_name(base)),
        (_, "null") => "None".into(),
        (_, "false") => "False".into(),
        (_, "true") => "True".into(),
        _ => text.into(),
    }
}

pub fn docstring(doc: &[String]) -> String {
    // Python copies what C lends, and makes room by itself.
    let is_for_c =
        |sentence: &&str| [" lent ", "has room for"].iter().any(|words| sentence.contains(words));
    let text: String =
        summary(doc).split_inclusive(". ").filter(|sentence| !is_for_c(sentence)).collect();
    let text = text.trim_end().replace("`count`", "the").replace('"', "'").replace('\\', "\\\\");
    // Odd pieces are in backticks, and may name something of C's.
    let pieces = text.split('`').enumerate().map(|(index, piece)| match index % 2 {
        0 => piece.replace("Null", "None").replace("null", "None"),
        _ => format!("`{}`", quoted(piece)),
    });
    format!("\"\"\"{}\"\"\"\n", pieces.collect::<String>())
}

fn quoted(name: &str) -> String {
    if let Some((group, member)) = name.strip_prefix("WC_").and_then(|rest| rest.split_once('_')) {
        return format!("{}{}.{member}", &group[..1], group[1..].to_lowercase());
    }
    match name.strip_prefix("wc_") {
        None if name == "INFINITY" => "math.inf".into(),
        Some(call) => call.replacen('_', ".", 1),
        None => parameter_name(class_name(name.trim_start_matches("out_"))).to_owned(),
    }
}
