//! C# classes round the C calls: a class for each handle, and methods on the plain structs.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Context, Result};

use super::csharp_method::{Method, class_name, comment, native_type};
use super::interface::{Function, Interface, Struct};

/// The calls that `Support.cs` wraps, or that users have no need of.
const NOT_GENERATED: [&str; 3] = ["wc_bytes_free", "wc_error_message", "wc_terrain_read_folder"];

/// Where calls that belong to no type go.
const LIBRARY: &str = "Library";

pub fn classes(interface: &Interface) -> Result<String> {
    let mut members: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for kind in &interface.types {
        members.entry(&kind.name).or_default().extend(constructor(interface, kind));
    }
    for function in
        interface.functions.iter().filter(|function| !NOT_GENERATED.contains(&&*function.name))
    {
        let (owner, name) = interface.owner(function);
        let owner =
            owner.or_else(|| shape_made_by(interface, function)).map_or(LIBRARY, |kind| &kind.name);
        let methods = Method::all(interface, function, owner, name);
        members.entry(owner).or_default().extend(methods.with_context(|| function.name.clone())?);
    }

    let mut text = String::from(
        "// Generated from the C declarations: do not edit.\n\
         using System;\nusing static Wormcast.Calls;\nusing static Wormcast.Native;\n\nnamespace Wormcast\n{\n",
    );
    for (name, members) in members.iter().filter(|(_, members)| !members.is_empty()) {
        let class = class_name(interface, name);
        let heading = match interface.find_type(name) {
            None => format!("public static unsafe partial class {name}"),
            Some(_) if class == *name => format!("public unsafe partial struct {name}"),
            Some(kind) => format!(
                "{}public sealed unsafe partial class {class} : IDisposable",
                comment(&kind.doc)
            ),
        };
        let body = indented(&members.join("\n"));
        writeln!(text, "{}", indented(&format!("{heading}\n{{\n{body}}}\n")))?;
    }
    Ok(text + "}\n")
}

/// `wc_circle` and its like are `WcShape.Circle` and so on.
fn shape_made_by<'a>(interface: &'a Interface, function: &Function) -> Option<&'a Struct> {
    let mut results = function.result.iter().chain(function.parameters.last());
    results.any(|result| result.base == "WcShape").then(|| interface.find_type("WcShape"))?
}

/// A handle's class holds its pointer. A struct that is only a few numbers is made from them.
fn constructor(
    interface: &Interface,
    Struct { name, is_handle, fields, .. }: &Struct,
) -> Option<String> {
    if *is_handle {
        let class = &name["Wc".len()..];
        return Some(format!(
            "internal {name}* handle;\n\n\
             internal {class}({name}* handle)\n{{\n    this.handle = handle;\n}}\n\n\
             /// <summary>One that was disposed of must not pass for none.</summary>\n\
             internal static {name}* Pointer({class} given)\n{{\n    \
                 if (given != null && given.handle == null)\n        \
                     throw new WormcastException(WC_ERROR_INVALID, \"the {class} has been disposed of\");\n    \
                 return given == null ? null : given.handle;\n}}\n"
        ));
    }
    let is_number = |base: &str| ["u8", "i32", "f32"].contains(&base);
    fields.iter().all(|field| field.pointers.is_empty() && is_number(&field.base)).then(|| {
        let parameters: Vec<_> = fields
            .iter()
            .map(|field| format!("{} {}", native_type(interface, &field.base), field.name))
            .collect();
        let body: String =
            fields.iter().map(|field| format!("    this.{0} = {0};\n", field.name)).collect();
        format!("public {name}({})\n{{\n{body}}}\n", parameters.join(", "))
    })
}

fn indented(text: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { "\n".into() } else { format!("    {line}\n") })
        .collect()
}
