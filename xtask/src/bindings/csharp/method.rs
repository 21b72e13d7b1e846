//! One C call as a C# method.

use anyhow::{Result, bail};
use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};

use super::names::{class_name, comment, native_type};
use crate::bindings::call::{Call, Role, singular};
use crate::bindings::interface::{Function, Interface, Variable};
use crate::bindings::syntax::indented;

/// The platforms that have spans. .NET Framework is not one.
const HAS_SPANS: &str = "NETSTANDARD2_1_OR_GREATER || NETCOREAPP || UNITY_2021_2_OR_NEWER";

/// How a method takes what is an array in C.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Arrays,
    Spans,
    /// One mover in place of many.
    Single,
}

/// A method, built up from its C call's parameters in order.
pub struct Method<'a> {
    interface: &'a Interface,
    is_static: bool,
    parameters: Vec<String>,
    /// Statements before the call, the `fixed` headers round it, its arguments, and statements after it.
    before: Vec<String>,
    pins: Vec<String>,
    arguments: Vec<String>,
    after: Vec<String>,
    /// The type and the expression.
    result: Option<(String, String)>,
    /// The objects that own what the call reads, whose finalisers must wait for it.
    owners: Vec<String>,
}

impl<'a> Method<'a> {
    /// Returns the source of the members that wrap `call`.
    pub fn all(interface: &'a Interface, call: &Call) -> Result<Vec<String>> {
        let (function, member) = (call.function, call.name.to_upper_camel_case());
        if call.name == "free" {
            return Ok(vec![disposal(
                function,
                class_name(interface, &function.parameters[0].base),
            )]);
        }
        let doc = comment(&function.doc);
        let write = |form, member: &str| {
            anyhow::Ok(doc.clone() + &Self::new(interface, call, form)?.method(function, member))
        };
        if call.is_getter || call.name == "default" {
            let getter = Self::new(interface, call, Form::Arrays)?;
            return Ok(vec![doc.clone() + &getter.property(function, &member, call.setter)]);
        }
        let whole = if call.is_batch() { format!("{member}All") } else { member.clone() };
        let mut members = vec![write(Form::Arrays, &whole)?];
        if call.is_batch() {
            members.push(write(Form::Single, &member)?);
        }
        if call.has_arrays() {
            members.push(format!("#if {HAS_SPANS}\n{}#endif\n", write(Form::Spans, &whole)?));
        }
        Ok(members)
    }

    fn new(interface: &'a Interface, call: &Call, form: Form) -> Result<Self> {
        let mut method = Self {
            interface,
            is_static: !call.has_receiver(),
            parameters: Vec::new(),
            before: Vec::new(),
            pins: Vec::new(),
            arguments: Vec::new(),
            after: Vec::new(),
            result: None,
            owners: Vec::new(),
        };
        for &role in &call.roles {
            match role {
                Role::Receiver(receiver) => method.add_receiver(receiver),
                Role::Input(input) => method.add_input(input)?,
                Role::Arrays { arrays, .. } if form == Form::Single && arrays[0].is_mutable() => {
                    method.add_single(arrays);
                }
                Role::Arrays { arrays, count, is_last } => {
                    method.add_arrays(arrays, count, is_last, form);
                }
                Role::Buffer(buffer) => method.add_buffer(buffer),
                Role::LentList(list) => method.add_output(list, true),
                Role::Output(output) => method.add_output(output, false),
            }
        }
        Ok(method)
    }

    fn keep_if_owner(&mut self, base: &str, name: &str) {
        if class_name(self.interface, base) == base.trim_start_matches("Wc")
            && base.starts_with("Wc")
        {
            self.owners.push(name.to_owned());
        }
    }

    fn add_receiver(&mut self, receiver: &Variable) {
        self.keep_if_owner(&receiver.base, "this");
        if self.interface.is_handle(&receiver.base) {
            self.arguments.push("handle".into());
        } else if class_name(self.interface, &receiver.base) != receiver.base {
            self.before.push("var self = Plain;".into());
            self.arguments.push("&self".into());
        } else {
            self.pins.push(format!("{}* self = &this", receiver.base));
            self.arguments.push("self".into());
        }
    }

    fn add_input(&mut self, input: &Variable) -> Result<()> {
        let (name, base) = (input.name.to_lower_camel_case(), &input.base);
        let name = if name == "base" { "older".to_owned() } else { name };
        let class = class_name(self.interface, base);
        let usual = input.usual.as_ref().map_or(String::new(), |value| format!(" = {value}"));
        let mut parameter = format!("{class} {name}{usual}");
        let mut handles = Vec::new();
        self.keep_if_owner(base, &name);
        let argument = match &input.pointers[..] {
            [] => {
                parameter.extend((base == "f32" && input.usual.is_some()).then_some('f'));
                name
            }
            [_] if self.interface.is_handle(base) => format!("Wormcast.{class}.Pointer({name})"),
            [false] if base == "c_char" => self.pin("byte", &name, &format!("Utf8({name})")),
            [true] => {
                parameter.insert_str(0, "ref ");
                self.pin(base, &name, &format!("&{name}"))
            }
            [false] if class != base => {
                self.before.push(format!("var {name}Plain = {name}.Plain;"));
                format!("&{name}Plain")
            }
            [false] if input.usual.is_some() => {
                parameter = format!("{class}? {name} = null");
                self.before.push(format!(
                    "var {name}Given = {name} ?? {}_default();",
                    base.to_snake_case()
                ));
                // Safe code cannot set a field that is a pointer, so each is a parameter of its own.
                let fields =
                    self.interface.find_type(base).into_iter().flat_map(|kind| &kind.fields);
                for field in fields.filter(|field| self.interface.is_handle(&field.base)) {
                    let (class, field) = (class_name(self.interface, &field.base), &field.name);
                    self.owners.push(field.clone());
                    handles.push(format!("{class} {field} = null"));
                    self.before
                        .push(format!("{name}Given.{field} = Wormcast.{class}.Pointer({field});"));
                }
                format!("&{name}Given")
            }
            [false] => format!("&{name}"),
            _ => bail!("`{name}` has no C# form"),
        };
        self.parameters.extend([parameter].into_iter().chain(handles));
        self.arguments.push(argument);
        Ok(())
    }

    /// Adds arrays that share a count. The first one gives it.
    fn add_arrays(&mut self, arrays: &[Variable], count: &Variable, is_last: bool, form: Form) {
        let first = arrays[0].name.to_lower_camel_case();
        let total = if form == Form::Spans {
            format!("{first}.Length")
        } else {
            format!("Length({first})")
        };
        for array in arrays {
            let (name, item) =
                (array.name.to_lower_camel_case(), native_type(self.interface, &array.base));
            let is_optional = is_last && array.usual.is_some();
            let is_variadic =
                is_last && arrays.len() == 1 && item.starts_with("Wc") && !array.is_mutable();
            let span = if array.is_mutable() { "Span" } else { "ReadOnlySpan" };
            self.parameters.push(match form {
                // Lists that are `params` in the other form can be left out here too, unless they are all that there is.
                Form::Spans
                    if is_variadic && self.parameters.iter().any(|own| own.contains("Span<")) =>
                {
                    format!("{span}<{item}> {name} = default")
                }
                Form::Spans if is_optional => format!("{span}<{item}> {name} = default"),
                Form::Spans => format!("{span}<{item}> {name}"),
                _ if is_variadic => format!("params {item}[] {name}"),
                _ if is_optional => format!("{item}[] {name} = null"),
                _ => format!("{item}[] {name}"),
            });
            if name != first {
                let length = if form == Form::Spans {
                    format!("{name}.Length")
                } else {
                    format!("Length({name})")
                };
                self.before.push(format!("CheckLength({length}, {total}, nameof({name}));"));
            }
            let pointer = self.pin(item, &name, &name);
            self.arguments.push(pointer);
        }
        self.arguments.push(if count.base == "usize" { format!("Size({total})") } else { total });
    }

    /// Adds arrays of one item: the mover, its inputs, and its report, which is returned.
    fn add_single(&mut self, arrays: &[Variable]) {
        for (index, array) in arrays.iter().enumerate() {
            let (name, item) =
                (singular(array).to_lower_camel_case(), native_type(self.interface, &array.base));
            let argument = if index == 0 {
                self.parameters.push(format!("ref {item} {name}"));
                self.pin(item, &name, &format!("&{name}"))
            } else if array.is_mutable() {
                self.before.push(format!("{item} {name};"));
                self.result = Some((item.to_owned(), name.clone()));
                format!("&{name}")
            } else {
                self.parameters.push(format!("{item} {name}"));
                format!("&{name}")
            };
            self.arguments.push(argument);
        }
        self.arguments.push("1".into());
    }

    fn add_buffer(&mut self, buffer: &Variable) {
        let item = native_type(self.interface, &buffer.base);
        self.before.push("int count;".into());
        self.arguments.extend(["null", "WC_LEND", "&count"].map(String::from));
        self.after.push(format!("var buffer = ({item}*)wc_lent_list();"));
        self.return_list(&buffer.base, "buffer");
    }

    fn add_output(&mut self, output: &Variable, has_count: bool) {
        let name = output.name.to_lower_camel_case();
        let (base, class) = (&output.base, class_name(self.interface, &output.base));
        self.before.push(format!(
            "{}{} {name};",
            native_type(self.interface, base),
            "*".repeat(output.pointers.len() - 1)
        ));
        self.arguments.push(format!("&{name}"));
        if has_count {
            self.before.push("int count;".into());
            self.arguments.push("&count".into());
            self.return_list(base, &name);
            return;
        }
        self.result = match self.result.take() {
            None => Some((class.to_owned(), self.managed(base, &name))),
            Some((kind, value)) if output.name == "out_found" => {
                Some((format!("{kind}?"), format!("{name} ? {value} : ({kind}?)null")))
            }
            earlier => {
                let shown = output.name["out_".len()..].to_lower_camel_case();
                let place = self
                    .parameters
                    .iter()
                    .take_while(|own| !own.starts_with("params ") && !own.contains('='))
                    .count();
                self.parameters.insert(place, format!("out {class} {shown}"));
                self.after.push(format!("{shown} = {name};"));
                earlier
            }
        };
    }

    fn return_list(&mut self, base: &str, items: &str) {
        let class = class_name(self.interface, base);
        self.after.push(format!("var list = NewArray<{class}>(count);"));
        let item = self.managed(base, &format!("{items}[index]"));
        self.after.push(format!(
            "for (int index = 0; index < count; index++)\n    list[index] = {item};"
        ));
        self.result = Some((format!("{class}[]"), "list".into()));
    }

    fn managed(&self, base: &str, value: &str) -> String {
        match class_name(self.interface, base) {
            class if self.interface.is_handle(base) => {
                format!("{value} == null ? null : new {class}({value})")
            }
            class if class != native_type(self.interface, base) => format!("Managed({value})"),
            _ => value.to_owned(),
        }
    }

    fn pin(&mut self, item: &str, name: &str, target: &str) -> String {
        self.pins.push(format!("{item}* {name}Pointer = {target}"));
        format!("{name}Pointer")
    }

    fn heading(&self, function: &Function, member: &str) -> String {
        let kind = function
            .direct_result()
            .map(|result| native_type(self.interface, &result.base))
            .or(self.result.as_ref().map(|result| &*result.0));
        format!(
            "public {}{} {member}",
            if self.is_static { "static " } else { "" },
            kind.unwrap_or("void")
        )
    }

    fn method(&self, function: &Function, member: &str) -> String {
        format!(
            "{}({})\n{}",
            self.heading(function, member),
            self.parameters.join(", "),
            block(&self.statements(function))
        )
    }

    fn property(&self, function: &Function, member: &str, setter: Option<&Function>) -> String {
        let mut accessors = vec![format!("get\n{}", block(&self.statements(function)))];
        accessors.extend(setter.map(|setter| {
            format!("set {{ Check({}(handle, value)); GC.KeepAlive(this); }}", setter.name)
        }));
        format!("{}\n{}", self.heading(function, member), block(&accessors))
    }

    fn statements(&self, function: &Function) -> Vec<String> {
        let call = format!("{}({})", function.name, self.arguments.join(", "));
        let pinned = |statement: String| match self.pins.is_empty() {
            true => statement,
            false => {
                self.pins.iter().map(|pin| format!("fixed ({pin})\n")).collect::<String>()
                    + "    "
                    + &statement
            }
        };
        let mut statements = self.before.clone();
        if function.direct_result().is_some() {
            statements.push(pinned(format!("return {call};")));
        } else {
            statements.push(pinned(format!("Check({call});")));
        }
        statements.extend(self.after.iter().cloned());
        statements.extend(self.result.iter().map(|(_, value)| format!("return {value};")));
        if self.owners.is_empty() {
            return statements;
        }
        let keep: Vec<_> =
            self.owners.iter().map(|owner| format!("GC.KeepAlive({owner});")).collect();
        vec![format!("try\n{}finally\n{}", block(&statements), block(&keep))]
    }
}

/// Returns the members by which a handle is freed: at once, or else when it is collected.
fn disposal(free: &Function, class: &str) -> String {
    let free = format!("{}(handle);", free.name);
    let steps = [
        "if (handle == null)\n    return;",
        &free,
        "handle = null;",
        "GC.RemoveMemoryPressure(HandleBytes);",
    ];
    format!(
        "/// <summary>Frees it now. Otherwise the collector does.</summary>\n\
         public void Dispose()\n{}\n~{class}() => Free();\n\nvoid Free()\n{}",
        block(&["Free();", "GC.SuppressFinalize(this);"].map(String::from)),
        block(&steps.map(String::from))
    )
}

fn block(statements: &[String]) -> String {
    let lines: String = statements.iter().map(|statement| indented(statement)).collect();
    format!("{{\n{lines}}}\n")
}
