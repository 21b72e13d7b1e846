//! The C and JavaScript forms of the library's settings, from their `settings!` declarations.
//!
//! The results are committed, so that a change to the C layout shows in review.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};
use heck::{ToLowerCamelCase, ToShoutySnakeCase, ToSnakeCase};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, Ident, Item, Token, Type, Visibility};

use super::syntax::{compact, doc_lines};
use crate::workspace::{parse_sources, root};

/// The settings that C has as a struct, and its size in bytes, which compiled programs rely on.
const C_STRUCTS: [(&str, usize); 7] = [
    ("Cut", 24),
    ("MaterialSpec", 32),
    ("FluidSpec", 48),
    ("Walker", 100),
    ("Flight", 72),
    ("Router", 156),
    ("Controller", 160),
];

/// The settings that JavaScript has as options, their name there, and the feature that they need.
const JS_OPTIONS: [(&str, &str, Option<&str>); 5] = [
    ("Cut", "Cut", None),
    ("Walker", "WalkerOptions", None),
    ("Flight", "FlightOptions", None),
    ("Controller", "ControllerOptions", None),
    ("Router", "RouterOptions", Some("routes")),
];

/// The specs that JavaScript has, and the name there of what it reads back from a terrain.
const JS_SPECS: [(&str, &str); 2] =
    [("MaterialSpec", "Behaviour"), ("FluidSpec", "FluidBehaviour")];

const HEADING: &str =
    "//! Written by `cargo xtask bindings` from the library's settings. Do not edit.\n";

struct Settings {
    name: String,
    summary: String,
    fields: Vec<Field>,
}

struct Field {
    name: String,
    kind: String,
    default: String,
    doc: Vec<String>,
}

/// How a Rust type crosses into the other languages. `None` means that a separate call sets it.
struct Forms {
    /// The type, and its size in bytes.
    c: Option<(&'static str, usize)>,
    js: Option<&'static str>,
    /// What stands for an `Option`'s `None` in C and in JavaScript.
    none: [&'static str; 2],
}

fn forms(field: &Field) -> Result<Forms> {
    let both = |c, size, js| Forms { c: Some((c, size)), js: Some(js), none: [""; 2] };
    Ok(match field.kind.as_str() {
        "bool" => both("bool", 1, "bool"),
        "u8" => both("i32", 4, "u8"),
        "u32" => both("i32", 4, "u32"),
        "f32" => both("f32", 4, "f32"),
        "[f32;2]" => both("WcVec", 8, "Point"),
        "Bounce" => both("WcBounce", 4, "Bounce"),
        "Layer" => both("WcLayer", 4, "Layer"),
        "Option<f32>" => Forms { none: ["INFINITY", "Infinity"], ..both("f32", 4, "Limit") },
        "Option<Material>" => Forms {
            none: ["WC_MATERIAL_AIR", "Material.AIR"],
            ..both("WcMaterial", 4, "OptionalMaterial")
        },
        "Walker" => Forms { js: None, ..both("WcWalker", 100, "") },
        "String" => Forms { c: None, js: Some("String"), none: [""; 2] },
        "Look" => Forms { c: None, js: None, none: [""; 2] },
        other => bail!("`{}` is a `{other}`, which has no C or JavaScript form yet", field.name),
    })
}

impl Parse for Settings {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let doc = doc_lines(&input.call(Attribute::parse_outer)?);
        let (_, _, name): (Visibility, Token![struct], Ident) =
            (input.parse()?, input.parse()?, input.parse()?);
        if input.parse::<Option<Token![:]>>()?.is_some() {
            input.parse::<Ident>()?;
        }
        let body;
        syn::braced!(body in input);
        let fields = body.parse_terminated(Field::parse, Token![,])?.into_iter().collect();
        let text = without_links(&doc.join(" "), str::to_owned);
        let summary = text.split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned();
        Ok(Self { name: name.to_string(), summary, fields })
    }
}

impl Parse for Field {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let doc = doc_lines(&input.call(Attribute::parse_outer)?);
        let (_, name, _): (Visibility, Ident, Token![:]) =
            (input.parse()?, input.parse()?, input.parse()?);
        let (kind, _, default): (Type, Token![=], Expr) =
            (input.parse()?, input.parse()?, input.parse()?);
        if input.parse::<Option<Token![=>]>>()?.is_some() {
            input.parse::<Ident>()?;
        }
        Ok(Self { name: name.to_string(), kind: compact(&kind), default: compact(&default), doc })
    }
}

impl Field {
    /// Returns its doc comment for another language, in which `name_of` names a Rust path.
    fn comment(&self, indent: &str, none: &str, name_of: fn(&str) -> String) -> String {
        let default = match self.default.as_str() {
            "None" => format!("`{none}`, which means none"),
            value => format!("`{}`", name_of(value).replace(',', ", ")),
        };
        let lines = self.doc.iter().map(|line| without_links(line, name_of));
        lines
            .chain([format!("Default: {default}.")])
            .map(|line| format!("{indent}/// {line}\n"))
            .collect()
    }
}

/// Replaces each of rustdoc's links by what `name_of` makes of its text.
fn without_links(line: &str, name_of: fn(&str) -> String) -> String {
    let Some((before, link)) = line.split_once("[`") else { return line.to_owned() };
    let Some((path, after)) = link.split_once("`]") else { return line.to_owned() };
    let after =
        after.strip_prefix('(').and_then(|rest| rest.split_once(')')).map_or(after, |rest| rest.1);
    format!("{before}`{}`{}", name_of(path), without_links(after, name_of))
}

fn c_name(rust: &str) -> String {
    match rust.split_once("::") {
        Some((kind, "default()")) => format!("wc_{}_default()", kind.to_snake_case()),
        Some(_) => format!("WC_{}", rust.to_shouty_snake_case()),
        None => rust.replace('_', "").replace('[', "{").replace(']', "}"),
    }
}

fn js_name(rust: &str) -> String {
    rust.split_once("::")
        .map_or(rust.to_owned(), |(_, variant)| format!("\"{}\"", variant.to_lower_camel_case()))
}

fn c_source(all: &[Settings]) -> Result<String> {
    let mut text = format!("{HEADING}\nuse crate::forms::*;\n");
    for (name, size) in C_STRUCTS {
        let Settings { summary, fields, .. } = find(all, name)?;
        writeln!(text, "\n/// {summary}\n#[repr(C)]\n#[derive(Clone, Copy, Debug, PartialEq)]")?;
        writeln!(text, "pub struct Wc{name} {{")?;
        let mut used = 0_usize;
        let mut names = String::new();
        for field in fields {
            let Forms { c: Some((kind, bytes)), none: [none, _], .. } = forms(field)? else {
                continue;
            };
            writeln!(
                text,
                "{}    pub {}: {kind},",
                field.comment("    ", none, c_name),
                field.name
            )?;
            writeln!(names, "    {},", field.name)?;
            used = used.next_multiple_of(bytes.min(4)) + bytes;
        }
        ensure!(used + 4 <= size, "Wc{name} has no `reserved` left for its new fields");
        writeln!(text, "    /// Zero.\n    pub reserved: [u32; {}],\n}}", (size - used) / 4)?;
        writeln!(text, "\nc_form!(Wc{name} for {name} {{\n{names}}});")?;
        writeln!(text, "\n/// Returns the default `Wc{name}`.\n#[unsafe(no_mangle)]")?;
        writeln!(text, "pub extern \"C\" fn wc_{}_default() -> Wc{name} {{", name.to_snake_case())?;
        writeln!(text, "    CForm::of(&wormcast::{name}::default())\n}}")?;
    }
    Ok(text)
}

fn js_source(all: &[Settings]) -> Result<String> {
    let mut text = format!(
        "{HEADING}\nuse crate::basics::*;\nuse crate::options::{{options, spec}};\nuse crate::pictures::Contents;\n"
    );
    for (name, js_type, feature) in JS_OPTIONS {
        let Settings { summary, fields, .. } = find(all, name)?;
        let condition = feature.map(|feature| format!("#[cfg(feature = \"{feature}\")]\n"));
        writeln!(text, "\n{}options! {{\n    /// {summary}", condition.unwrap_or_default())?;
        writeln!(text, "    {js_type} for wormcast::{name} {{")?;
        for field in fields {
            let Forms { js: Some(kind), none: [_, none], .. } = forms(field)? else { continue };
            writeln!(
                text,
                "{}        {}: {kind},",
                field.comment("        ", none, js_name),
                field.name
            )?;
        }
        text += "    }\n}\n";
    }
    for (name, behaviour) in JS_SPECS {
        let Settings { summary, fields, .. } = find(all, name)?;
        writeln!(
            text,
            "\nspec! {{\n    /// {summary}\n    {name}, {behaviour} for wormcast::{name} {{"
        )?;
        for field in fields {
            let Forms { js: Some(kind), .. } = forms(field)? else { continue };
            for line in &field.doc {
                writeln!(text, "        /// {}", without_links(line, js_name))?;
            }
            writeln!(text, "        {}: {kind},", field.name)?;
        }
        text += "    }\n}\n";
    }
    Ok(text)
}

fn find<'a>(all: &'a [Settings], name: &str) -> Result<&'a Settings> {
    all.iter()
        .find(|settings| settings.name == name)
        .with_context(|| format!("`{name}` is not declared"))
}

/// Returns the path and the text of each file.
fn sources() -> Result<[(&'static str, String); 2]> {
    let mut all = Vec::new();
    for item in parse_sources("crates/wormcast/src")?.into_iter().flat_map(|file| file.items) {
        if let Item::Macro(item) = item
            && item.mac.path.is_ident("settings")
        {
            all.push(item.mac.parse_body()?);
        }
    }
    Ok([
        ("crates/wormcast-c/src/settings.rs", c_source(&all)?),
        ("crates/wormcast-js/src/settings.rs", js_source(&all)?),
    ])
}

pub fn write() -> Result<()> {
    sources()?.into_iter().try_for_each(|(path, text)| Ok(std::fs::write(root().join(path), text)?))
}

#[test]
fn the_committed_forms_match_the_declarations() {
    for (path, text) in sources().unwrap() {
        let committed = std::fs::read_to_string(root().join(path)).unwrap();
        assert!(committed == text, "{path} is out of date: run `cargo xtask bindings`");
    }
}
