//! What the Lua module needs beyond the C declarations, from which it makes its methods as it loads.

use super::interface::{Function, Interface, Variable};

/// Returns the lines of a table of the arguments that each call may leave out.
pub fn usual_arguments(interface: &Interface) -> String {
    let entry = |parameter: &Variable| {
        let value = parameter.usual.as_ref().filter(|_| parameter.pointers.is_empty())?;
        Some(format!("{} = {}", parameter.name, value.replace("WC_", "wc.")))
    };
    let line = |function: &Function| {
        let entries: Vec<_> = function.parameters.iter().filter_map(entry).collect();
        (!entries.is_empty())
            .then(|| format!("  {} = {{ {} }},\n", function.name, entries.join(", ")))
    };
    interface.functions.iter().filter_map(line).collect()
}
