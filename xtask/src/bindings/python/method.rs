//! One C call as a Python method.

use anyhow::{Result, ensure};

use super::names::{argument_hint, docstring, kind, parameter_name, result_hint, value};
use crate::bindings::call::{Call, Role, singular};
use crate::bindings::interface::{Interface, Variable};
use crate::bindings::syntax::indented;

/// The calls that succeed with no handle.
const MAY_FIND_NONE: [&str; 1] = ["wc_rope_cast"];

/// Returns the source of the members that wrap `call`.
pub fn all(interface: &Interface, call: &Call) -> Result<Vec<String>> {
    let method = |is_single| Method::new(interface, call, is_single);
    let name = call.name;
    Ok(match name {
        // These are `Handle.free`, and the start of a struct's `__init__`.
        "free" | "default" => Vec::new(),
        "new" => vec![method(false)?.constructor()],
        _ if call.is_batch() => {
            vec![method(true)?.source(name), method(false)?.source(&format!("{name}_all"))]
        }
        _ if call.is_getter => {
            let setter = call.setter.map(|setter| {
                let hint = argument_hint(interface, &setter.parameters[1].base);
                format!("@{name}.setter\ndef {name}(self, value: {hint}) -> None:\n    self.set_{name}(value)\n")
            });
            [format!("@property\n{}", method(false)?.source(name))]
                .into_iter()
                .chain(setter)
                .collect()
        }
        _ => vec![method(false)?.source(name)],
    })
}

/// A method, built up from its C call's parameters in order.
struct Method<'a> {
    interface: &'a Interface,
    call: &'a Call<'a>,
    parameters: Vec<String>,
    /// Statements before the call, its arguments, and statements after it.
    before: Vec<String>,
    arguments: Vec<String>,
    after: Vec<String>,
    /// The hint and the expression of each.
    results: Vec<(String, String)>,
}

impl<'a> Method<'a> {
    /// With `is_single`, a call on arrays of movers becomes one on a single mover.
    fn new(interface: &'a Interface, call: &'a Call, is_single: bool) -> Result<Self> {
        let [parameters, before, arguments, after] = Default::default();
        let mut method =
            Self { interface, call, parameters, before, arguments, after, results: Vec::new() };
        for &role in &call.roles {
            match role {
                Role::Receiver(receiver) => {
                    method.parameters.push("self".into());
                    method.arguments.push(method.argument(receiver, "self"));
                }
                Role::Input(input) => method.add_input(input),
                Role::Arrays { arrays, .. } if is_single && arrays[0].is_mutable() => {
                    method.add_single(arrays)
                }
                Role::Arrays { arrays: [bytes], .. } if bytes.base == "u8" => {
                    method.add_bytes(bytes)
                }
                Role::Arrays { arrays, is_last, .. } => method.add_arrays(arrays, is_last),
                Role::Buffer(buffer) => {
                    method.arguments.extend(["None", "_lists.LEND"].map(String::from));
                    method.add_list(buffer, "_lists.lent_list()");
                }
                Role::LentList(list) => {
                    method.add_place("_list", "_c.c_void_p");
                    method.add_list(list, "_list.value or 0");
                }
                Role::Output(output) => method.add_output(output),
            }
        }
        let mut optional = method.parameters.iter().skip_while(|own| !own.contains('='));
        ensure!(
            optional.all(|own| own.contains('=')),
            "a needed parameter follows an optional one"
        );
        Ok(method)
    }

    fn argument(&self, input: &Variable, name: &str) -> String {
        let written = format!("{}.write({name}, \"{name}\")", kind(&input.base));
        let is_struct = input.base != "c_char" && !self.interface.is_handle(&input.base);
        if is_struct && !input.pointers.is_empty() {
            format!("_c.byref({written})")
        } else {
            written
        }
    }

    fn add_input(&mut self, input: &Variable) {
        let (name, hint) =
            (parameter_name(&input.name), argument_hint(self.interface, &input.base));
        let argument = self.argument(input, name);
        let (parameter, argument) =
            match input.usual.as_ref().map(|usual| value(&input.base, usual)) {
                Some(usual) if usual == "None" => (
                    format!("{name}: {hint} | None = None"),
                    format!("None if {name} is None else {argument}"),
                ),
                Some(usual) => (format!("{name}: {hint} = {usual}"), argument),
                None => (format!("{name}: {hint}"), argument),
            };
        self.parameters.push(parameter);
        self.arguments.push(argument);
    }

    fn add_bytes(&mut self, bytes: &Variable) {
        let name = parameter_name(&bytes.name);
        let is_written = if bytes.is_mutable() { "True" } else { "False" };
        self.parameters.push(format!("{name}: Buffer"));
        self.before.push(format!("_{name} = _lists.write_bytes({name}, \"{name}\", {is_written})"));
        self.arguments.extend([format!("_{name}"), format!("len(_{name})")]);
    }

    /// Adds arrays that share a count. The first one gives it.
    fn add_arrays(&mut self, arrays: &[Variable], is_last: bool) {
        let count = format!("len(_{})", arrays[0].name);
        for (index, array) in arrays.iter().enumerate() {
            let (name, item) = (&array.name, argument_hint(self.interface, &array.base));
            let hint = match array.is_mutable() {
                true => format!("_abc.Sequence[{item}] | _c.Array[{item}]"),
                false => format!("_abc.Iterable[{item}]"),
            };
            let needed = if index == 0 { String::new() } else { format!(", {count}") };
            let mut written =
                format!("_lists.write_list({}, {name}, \"{name}\"{needed})", kind(&array.base));
            let may_be_empty = is_last
                && arrays.len() == 1
                && ["bodies", "boxes", "lamps", "targets"].contains(&&**name);
            self.parameters.push(if array.usual.is_some() {
                written = format!("None if {name} is None else {written}");
                format!("{name}: {hint} | None = None")
            } else {
                format!("{name}: {hint}{}", if may_be_empty { " = ()" } else { "" })
            });
            self.before.push(format!("_{name} = {written}"));
            self.arguments.push(format!("_{name}"));
            self.after
                .extend(array.is_mutable().then(|| format!("_lists.copy_back(_{name}, {name})")));
        }
        self.arguments.push(count);
    }

    /// Adds arrays of one item: the mover, its inputs, and its report, which is returned.
    fn add_single(&mut self, arrays: &[Variable]) {
        for (index, array) in arrays.iter().enumerate() {
            let (name, kind) = (singular(array), kind(&array.base));
            if index == 0 {
                self.add_input(&Variable { name, ..array.clone() });
            } else if array.is_mutable() {
                self.add_output(array);
            } else {
                self.parameters
                    .push(format!("{name}: {}", argument_hint(self.interface, &array.base)));
                self.arguments
                    .push(format!("_c.byref({kind}.ctype({kind}.write({name}, \"{name}\")))"));
            }
        }
        self.arguments.push("1".into());
    }

    /// Adds something for the call to fill in.
    fn add_place(&mut self, name: &str, ctype: &str) {
        self.before.push(format!("{name} = {ctype}()"));
        self.arguments.push(format!("_c.byref({name})"));
    }

    fn add_list(&mut self, list: &Variable, address: &str) {
        self.add_place("_count", "_c.c_int32");
        let read = format!("_lists.read_list({}, {address}, _count.value)", kind(&list.base));
        self.results.push((format!("list[{}]", result_hint(&list.base)), read));
    }

    fn add_output(&mut self, output: &Variable) {
        let (name, kind) = (format!("_{}", output.name), kind(&output.base));
        self.add_place(&name, &format!("{kind}.place"));
        let (mut hint, mut read) =
            (result_hint(&output.base).to_owned(), format!("{kind}.take({name})"));
        let says_if_found = output.name == "out_found";
        if says_if_found {
            (hint, read) = self.results.pop().unwrap_or_default();
        }
        if says_if_found || MAY_FIND_NONE.contains(&&*self.call.function.name) {
            (hint, read) = (format!("{hint} | None"), format!("{read} if {name} else None"));
        }
        self.results.push((hint, read));
    }

    fn invocation(&self) -> String {
        format!("_{}({})", self.call.function.name, self.arguments.join(", "))
    }

    fn definition(&self, heading: &str, last: &[String]) -> String {
        let body = [&self.before[..], last].concat().join("\n");
        format!("{heading}\n{}", indented(&(docstring(&self.call.function.doc) + &body)))
    }

    fn source(&self, name: &str) -> String {
        let mut statements = vec![format!("_library.check({})", self.invocation())];
        statements.extend(self.after.iter().cloned());
        let (mut hints, mut values): (Vec<_>, Vec<_>) = self.results.iter().cloned().unzip();
        if let Some(result) = self.call.function.direct_result() {
            statements.clear();
            hints.push(result_hint(&result.base).to_owned());
            values.push(format!("{}.read({})", kind(&result.base), self.invocation()));
        }
        let hint = match &hints[..] {
            [] => "None".to_owned(),
            [only] => only.clone(),
            _ => format!("tuple[{}]", hints.join(", ")),
        };
        statements.extend((!values.is_empty()).then(|| format!("return {}", values.join(", "))));
        let is_static = self.call.owner.is_some() && !self.call.has_receiver();
        let marker = if is_static { "@staticmethod\n" } else { "" };
        let heading = format!("{marker}def {name}({}) -> {hint}:", self.parameters.join(", "));
        self.definition(&heading, &statements)
    }

    fn constructor(mut self) -> String {
        self.parameters.insert(0, "self".into());
        let statement = if self.call.function.direct_result().is_some() {
            format!("self._become({})", self.invocation())
        } else {
            // The new handle is written straight into this object.
            self.before.pop();
            self.arguments.pop();
            self.arguments.push("_c.byref(self._pointer)".into());
            format!("_library.check({})", self.invocation())
        };
        self.definition(
            &format!("def __init__({}) -> None:", self.parameters.join(", ")),
            &[statement],
        )
    }
}
