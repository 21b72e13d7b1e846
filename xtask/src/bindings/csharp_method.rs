//! One C call as a C# method.

use anyhow::{Context, Result, bail};
use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};

use super::interface::{Function, Interface, Variable};

/// Structs that hold a pointer or a variable count, and the types that `Support.cs` turns them into.
const MANAGED: [(&str, &str); 4] =
    [("WcBytes", "byte[]"), ("WcChain", "Chain"), ("WcChunk", "Chunk"), ("WcConvex", "WcPixel[]")];

/// Calls that would be properties, but for the work that they do.
const NOT_PROPERTIES: [&str; 2] = ["wc_breaker_checksum", "wc_terrain_checksum"];

/// How many items a list has room for at the first try.
const FIRST_CAPACITY: usize = 64;

pub fn native_type<'a>(interface: &Interface, base: &'a str) -> &'a str {
    match base {
        "u8" | "c_char" => "byte",
        "i32" => "int",
        "i64" => "long",
        "u64" => "ulong",
        "f32" => "float",
        // A status has a type of its own, which turns into an exception.
        "WcStatus" => base,
        _ if interface.enums.iter().any(|name| name == base) => "int",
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
    let text = doc
        .iter()
        .filter(|line| !line.starts_with("Usually "))
        .cloned()
        .collect::<Vec<_>>()
        .join(" ");
    format!("/// <summary>{}</summary>\n", text.replace('&', "&amp;").replace('<', "&lt;"))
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
    /// The type of the items, if the call fills a buffer that may have to grow.
    buffer: Option<String>,
}

impl<'a> Method<'a> {
    /// Returns the source of the members that wrap `function`.
    pub fn all(
        interface: &'a Interface,
        function: &Function,
        owner: &str,
        name: &str,
    ) -> Result<Vec<String>> {
        let (call, member) = (&function.name, name.to_upper_camel_case());
        if name == "free" {
            return Ok(vec![format!(
                "public void Dispose()\n{{\n    {call}(handle);\n    handle = null;\n}}\n"
            )]);
        }
        let method = |is_single| Self::new(interface, function, owner, is_single);
        let doc = comment(&function.doc);
        let whole = method(false)?;
        if whole.is_property(function, name) {
            let setter = interface.find_function(&call.replace(name, &format!("set_{name}")));
            return Ok(vec![doc + &whole.property(function, &member, setter)]);
        }
        let is_batch = function
            .parameters
            .iter()
            .filter(|own| is_array(interface, own) && own.is_mutable())
            .count()
            > 1;
        Ok(match is_batch {
            true => vec![
                doc.clone() + &method(true)?.method(function, &member),
                doc + &whole.method(function, &(member + "All")),
            ],
            false => vec![doc + &whole.method(function, &member)],
        })
    }

    /// With `is_single`, a call on arrays of movers becomes one on a single mover.
    fn new(
        interface: &'a Interface,
        function: &Function,
        owner: &str,
        is_single: bool,
    ) -> Result<Self> {
        let mut method = Self {
            interface,
            is_static: true,
            parameters: Vec::new(),
            before: Vec::new(),
            pins: Vec::new(),
            arguments: Vec::new(),
            after: Vec::new(),
            result: None,
            buffer: None,
        };
        let mut rest = &function.parameters[..];
        if let Some(receiver) = rest
            .split_off_first()
            .filter(|first| first.base == owner && !first.name.starts_with("out_"))
        {
            method.add_receiver(receiver);
        } else {
            rest = &function.parameters;
        }
        while let Some(first) = rest.first() {
            let taken = if first.name == "buffer" {
                method.add_buffer(first);
                3
            } else if first.name.starts_with("out_") {
                method.add_output(first, rest.get(1).is_some_and(|next| next.name == "out_count"))
            } else if is_array(interface, first) {
                let count =
                    rest.iter().position(|own| own.name.ends_with("count") || own.name == "size");
                let count = count.with_context(|| format!("`{}` has no count", first.name))?;
                let is_last = rest[count + 1..].iter().all(|own| {
                    own.name.starts_with("out_") || ["buffer", "capacity"].contains(&&*own.name)
                });
                match is_single && first.is_mutable() {
                    true => method.add_single(&rest[..count]),
                    false => method.add_arrays(&rest[..count], &rest[count], is_last),
                }
                count + 1
            } else {
                method.add_input(first)?;
                1
            };
            rest = &rest[taken..];
        }
        Ok(method)
    }

    fn add_receiver(&mut self, receiver: &Variable) {
        self.is_static = false;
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
    fn add_arrays(&mut self, arrays: &[Variable], count: &Variable, is_last: bool) {
        let first = arrays[0].name.to_lower_camel_case();
        for array in arrays {
            let (name, item) =
                (array.name.to_lower_camel_case(), native_type(self.interface, &array.base));
            let is_variadic =
                is_last && arrays.len() == 1 && item.starts_with("Wc") && !array.is_mutable();
            let usual =
                if is_last && array.usual.is_some() && !is_variadic { " = null" } else { "" };
            self.parameters.push(format!(
                "{}{item}[] {name}{usual}",
                if is_variadic { "params " } else { "" }
            ));
            self.before.extend(
                (name != first)
                    .then(|| format!("CheckLength({name}, {first}.Length, nameof({name}));")),
            );
            let pointer = self.pin(item, &name, &name);
            self.arguments.push(pointer);
        }
        self.arguments.push(if count.base == "usize" {
            format!("Size({first})")
        } else {
            format!("{first}.Length")
        });
    }

    /// Adds arrays of one item: the mover, its inputs, and its report, which is returned.
    fn add_single(&mut self, arrays: &[Variable]) {
        for (index, array) in arrays.iter().enumerate() {
            let singular = array.name.replace("ies", "y").trim_end_matches('s').to_owned();
            let (name, item) =
                (singular.to_lower_camel_case(), native_type(self.interface, &array.base));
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
        self.buffer = Some(item.to_owned());
        let pointer = self.pin(item, "buffer", "buffer");
        self.arguments.extend([pointer, "buffer.Length".into(), "&count".into()]);
        self.return_list(&buffer.base, "buffer");
    }

    /// Returns how many parameters the output takes.
    fn add_output(&mut self, output: &Variable, has_count: bool) -> usize {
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
            return 2;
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
        1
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

    fn is_property(&self, function: &Function, name: &str) -> bool {
        let is_getter = matches!(&function.parameters[..], [own, output]
            if !self.is_static && !own.is_mutable() && !self.interface.is_handle(&output.base) && output.base != "WcBytes");
        (name == "default" || is_getter && self.result.is_some())
            && !NOT_PROPERTIES.contains(&&*function.name)
    }

    fn heading(&self, function: &Function, member: &str) -> String {
        let direct = function.result.as_ref().filter(|result| result.base != "WcStatus");
        let kind = direct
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
        accessors.extend(
            setter.map(|setter| format!("set {{ Check({}(handle, value)); }}", setter.name)),
        );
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
        if function.result.as_ref().is_some_and(|result| result.base != "WcStatus") {
            statements.push(pinned(format!("return {call};")));
        } else if let Some(item) = &self.buffer {
            statements.push(format!(
                "var buffer = new {item}[{FIRST_CAPACITY}];\nint count = 0, status;"
            ));
            statements.push(format!(
                "do\n{}while (Grow(status, ref buffer, count));",
                block(&[pinned(format!("status = {call};"))])
            ));
        } else {
            statements.push(pinned(format!("Check({call});")));
        }
        statements.extend(self.after.iter().cloned());
        statements.extend(self.result.iter().map(|(_, value)| format!("return {value};")));
        statements
    }
}

fn is_array(interface: &Interface, variable: &Variable) -> bool {
    variable.is_raw
        && variable.base != "c_char"
        && !interface.is_handle(&variable.base)
        && variable.name != "buffer"
}

fn block(statements: &[String]) -> String {
    let lines: String = statements
        .iter()
        .flat_map(|statement| statement.lines())
        .map(|line| format!("    {line}\n"))
        .collect();
    format!("{{\n{lines}}}\n")
}
