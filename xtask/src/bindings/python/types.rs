//! The declarations of Python's classes, apart from their methods.

use heck::ToSnakeCase;

use super::names::{argument_hint, class_name, docstring, kind, result_hint, value};
use crate::bindings::interface::{Enum, Function, Interface, Struct, Variable};
use crate::bindings::syntax::indented;

/// A polygon is a list of its corners.
pub const CONVEX: &str = r#"_Convex: _kinds.Kind[list[Pixel], Any] = _kinds.Kind(
    _objects.plain_struct(("count", _c.c_int32), ("corners", _Pixel.ctype * 8)),
    lambda plain: [_Pixel.read(corner) for corner in plain.corners[: plain.count]],
    list,
)
"#;

pub fn constants(interface: &Interface, own: &Enum) -> String {
    let class = class_name(&own.name);
    let base = if class == "Side" { "_enum.IntFlag" } else { "_kinds.OpenEnum" };
    let mut body = docstring(&own.doc) + "\n";
    for constant in interface.constants.iter().filter(|constant| constant.kind == own.name) {
        let member = value(&own.name, &constant.name).split_off(class.len() + 1);
        body += &format!("{member} = {}\n{}", constant.value, docstring(&constant.doc));
    }
    format!("class {class}({base}):\n{}\n\n_{class} = _kinds.enum_kind({class})\n", indented(&body))
}

/// Returns a class's heading, its fields, and the statements that follow it and make its `Kind`.
pub fn declaration(interface: &Interface, own: &Struct) -> (String, String, String) {
    if own.is_handle {
        handle(own)
    } else if own.is_tuple() {
        tuple(own)
    } else if holds_pointers(interface, own) {
        record(interface, own)
    } else {
        plain(interface, own)
    }
}

/// Whether it must be copied out of C, to be a dataclass.
pub fn holds_pointers(interface: &Interface, own: &Struct) -> bool {
    let is_indirect = |field: &Variable| {
        !field.pointers.is_empty()
            || interface
                .find_type(&field.base)
                .is_some_and(|inner| holds_pointers(interface, inner))
    };
    !own.is_handle && own.fields.iter().any(is_indirect)
}

fn public_fields(own: &Struct) -> impl Iterator<Item = &Variable> {
    own.fields.iter().filter(|field| field.length.is_none() && field.doc != ["Private."])
}

fn handle(own: &Struct) -> (String, String, String) {
    let class = class_name(&own.name);
    let free = format!("_library.bind(\"{}_free\", None, _c.c_void_p)", own.name.to_snake_case());
    let ending = format!("_{class} = _objects.handle_kind({class}, {free})\n");
    (format!("class {class}(_objects.Handle):"), "__slots__ = ()\n".into(), ending)
}

fn tuple(own: &Struct) -> (String, String, String) {
    let class = class_name(&own.name);
    let field = |field: &Variable| {
        format!("{}: {}\n{}", field.name, result_hint(&field.base), docstring(&field.doc))
    };
    let item = match &*own.fields[0].base {
        "i32" => "_tuples.PIXEL".into(),
        base => kind(base),
    };
    let ending = format!("_{class} = _tuples.tuple_kind({class}, {class}._fields, {item})\n");
    (format!("class {class}(NamedTuple):"), own.fields.iter().map(field).collect(), ending)
}

/// Returns a field's name and C type.
fn layout(field: &Variable, prefix: &str) -> String {
    let ctype = match &field.length {
        Some(length) => format!("_c.c_uint32 * {length}"),
        None if !field.pointers.is_empty() => "_c.c_void_p".into(),
        None => format!("{}.ctype", kind(&field.base)),
    };
    format!("(\"{prefix}{}\", {ctype})", field.name)
}

fn plain(interface: &Interface, own: &Struct) -> (String, String, String) {
    let (class, snake) = (class_name(&own.name), own.name.to_snake_case());
    let mut body = String::from("__slots__ = ()\n");
    for field in public_fields(own) {
        body += &format!(
            "{} = _objects.Field({})\n{}",
            field.name,
            kind(&field.base),
            docstring(&field.doc)
        );
    }
    if interface.find_function(&format!("{snake}_new")).is_none() && public_fields(own).count() > 0
    {
        let list = |write: &dyn Fn(&Variable) -> String| {
            public_fields(own).map(write).collect::<Vec<_>>().join(", ")
        };
        let keywords = list(&|field| {
            format!("{}: {} | None = None", field.name, argument_hint(interface, &field.base))
        });
        // Settings may gain fields, and have too many to give in order.
        let default = interface.find_function(&format!("{snake}_default"));
        body += &format!(
            "\ndef __init__(self, {}{keywords}) -> None:\n",
            default.map_or("", |_| "*, ")
        );
        body.extend(default.map(|default| format!("    self._become(_{}())\n", default.name)));
        body += &format!("    self._set({})\n", list(&|field| format!("{0}={0}", field.name)));
    }
    let entry = |field: &Variable| match public_fields(own).any(|public| public.name == field.name)
    {
        true => format!("\"{}\"", field.name),
        false => layout(field, "_"),
    };
    let entries: Vec<_> = own.fields.iter().map(entry).collect();
    let ending = format!("_{class} = _objects.lay_out({class}, {})\n", entries.join(", "));
    (format!("class {class}(_objects.Struct):"), body, ending)
}

fn record(interface: &Interface, own: &Struct) -> (String, String, String) {
    let class = class_name(&own.name);
    let default = interface.find_function(&format!("{}_default", own.name.to_snake_case()));
    let (mut body, mut reads, mut writes) = (String::new(), Vec::new(), Vec::new());
    for field in public_fields(own).filter(|field| !field.name.ends_with("count")) {
        let (name, kind) = (&field.name, kind(&field.base));
        let mut hint = result_hint(&field.base).to_owned();
        let mut read = format!("{kind}.read(plain.{name})");
        let mut write = format!("{kind}.write(value.{name}, \"{name}\")");
        if !field.pointers.is_empty() && !interface.is_handle(&field.base) {
            let count = own.fields.iter().find(|other| other.name.ends_with("count"));
            let count = count.map_or("", |count| &count.name);
            hint = format!("list[{hint}]");
            read = format!("_lists.read_list({kind}, plain.{name}, plain.{count})");
        }
        if let Some(default) = default {
            hint = format!("{} | None = None", argument_hint(interface, &field.base));
            write = format!("_{}().{name} if value.{name} is None else {write}", default.name);
        }
        body += &format!("{name}: {hint}\n{}", docstring(&field.doc));
        reads.push(read);
        writes.push(format!("{name}={write}"));
    }
    let is_given = |function: &Function| {
        function.parameters.iter().any(|given| given.base == own.name && !given.is_mutable())
    };
    let fields: Vec<_> = own.fields.iter().map(|field| layout(field, "")).collect();
    let write = match interface.functions.iter().any(is_given) {
        true => format!(
            "lambda value: _objects.expect(value, {class}) and _Plain{class}({})",
            writes.join(", ")
        ),
        false => "_kinds.refuse".into(),
    };
    let read = match default {
        Some(_) => "_kinds.refuse".into(),
        None => format!("lambda plain: {class}({})", reads.join(", ")),
    };
    let ending = format!(
        "_Plain{class} = _objects.plain_struct({})\n\
         _{class}: _kinds.Kind[{class}, {class}] = _kinds.Kind(\n    _Plain{class},\n    {read},\n    {write},\n)\n",
        fields.join(", ")
    );
    let options = default.map_or("", |_| ", kw_only=True");
    (format!("@_dataclass(slots=True{options})\nclass {class}:"), body, ending)
}
