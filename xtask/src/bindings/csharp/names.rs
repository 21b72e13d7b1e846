//! C types and comments, as C# writes them.

use crate::bindings::interface::Interface;
use crate::bindings::syntax::summary;

/// Structs that hold a pointer or a variable count, and the types that `Support.cs` turns them into.
const MANAGED: [(&str, &str); 4] =
    [("WcBytes", "byte[]"), ("WcChain", "Chain"), ("WcChunk", "Chunk"), ("WcConvex", "WcPixel[]")];

pub fn native_type<'a>(interface: &Interface, base: &'a str) -> &'a str {
    match base {
        "u8" | "c_char" => "byte",
        "i32" => "int",
        "i64" => "long",
        "u64" => "ulong",
        "f32" => "float",
        "u32" => "uint",
        "usize" => "UIntPtr",
        "c_void" => "void",
        _ if interface.is_enum(base) => "int",
        other => other,
    }
}

/// Returns the type that C# users see for a C type.
pub fn class_name<'a>(interface: &Interface, base: &'a str) -> &'a str {
    match MANAGED.iter().find(|managed| managed.0 == base) {
        Some(managed) => managed.1,
        None if base == "c_char" => "string",
        None if interface.is_handle(base) => &base["Wc".len()..],
        None => native_type(interface, base),
    }
}

pub fn comment(doc: &[String]) -> String {
    let text = summary(doc);
    format!("/// <summary>{}</summary>\n", text.replace('&', "&amp;").replace('<', "&lt;"))
}
