//! What each parameter of a C call is for, which all wrappers agree on.

use anyhow::{Context, Result};

use super::interface::{Function, Interface, Variable};

/// The calls that each wrapper's own support covers, or that users have no need of.
const NOT_WRAPPED: [&str; 4] =
    ["wc_bytes_free", "wc_error_message", "wc_lent_list", "wc_terrain_read_folder"];

/// Calls that would be properties, but for the work that they do.
const NOT_PROPERTIES: [&str; 2] = ["wc_breaker_checksum", "wc_terrain_checksum"];

pub struct Call<'a> {
    pub function: &'a Function,
    /// The type that it is a member of.
    pub owner: Option<&'a str>,
    /// Its name within the owner.
    pub name: &'a str,
    /// What the parameters stand for, in order.
    pub roles: Vec<Role<'a>>,
    /// Whether it only reads one value of its receiver.
    pub is_getter: bool,
    /// The call that sets what a getter reads.
    pub setter: Option<&'a Function>,
}

#[derive(Clone, Copy)]
pub enum Role<'a> {
    Receiver(&'a Variable),
    Input(&'a Variable),
    /// Arrays that share a count. They are last if only results follow.
    Arrays {
        arrays: &'a [Variable],
        count: &'a Variable,
        is_last: bool,
    },
    /// `buffer, capacity, out_count`.
    Buffer(&'a Variable),
    /// A list that a handle lends, and its `out_count`.
    LentList(&'a Variable),
    Output(&'a Variable),
}

impl<'a> Call<'a> {
    pub fn all(interface: &'a Interface) -> Result<Vec<Self>> {
        let wrapped = interface.functions.iter().filter(|own| !NOT_WRAPPED.contains(&&*own.name));
        wrapped.map(|own| Self::new(interface, own).with_context(|| own.name.clone())).collect()
    }

    fn new(interface: &'a Interface, function: &'a Function) -> Result<Self> {
        let (owner, name) = interface.owner(function);
        // `wc_circle` and its like belong to the shape that they make.
        let mut results = function.result.iter().chain(function.parameters.last());
        let shape = results.any(|result| result.base == "WcShape").then_some("WcShape");
        let owner = owner.map(|kind| &*kind.name).or(shape);
        let roles = roles(interface, &function.parameters, owner)?;
        let is_getter = matches!(roles[..], [Role::Receiver(own), Role::Output(output)]
            if !own.is_mutable() && !interface.is_handle(&output.base) && output.base != "WcBytes")
            && !NOT_PROPERTIES.contains(&&*function.name);
        let setter = interface.find_function(&function.name.replace(name, &format!("set_{name}")));
        Ok(Self { function, owner, name, roles, is_getter, setter: setter.filter(|_| is_getter) })
    }

    pub fn has_receiver(&self) -> bool {
        matches!(self.roles.first(), Some(Role::Receiver(_)))
    }

    pub fn has_arrays(&self) -> bool {
        self.roles.iter().any(|role| matches!(role, Role::Arrays { .. }))
    }

    /// Whether it steps an array of movers into an array of reports.
    pub fn is_batch(&self) -> bool {
        self.roles.iter().any(|role| {
            matches!(role, Role::Arrays { arrays, .. }
            if arrays.iter().filter(|array| array.is_mutable()).count() > 1)
        })
    }
}

/// Returns the name for one item of an array, such as `body` for `bodies`.
pub fn singular(array: &Variable) -> String {
    array.name.replace("ies", "y").trim_end_matches('s').to_owned()
}

fn roles<'a>(
    interface: &Interface,
    parameters: &'a [Variable],
    owner: Option<&str>,
) -> Result<Vec<Role<'a>>> {
    let is_result = |own: &Variable| {
        own.name.starts_with("out_") || ["buffer", "capacity"].contains(&&*own.name)
    };
    let mut roles = Vec::new();
    let mut rest = parameters;
    while let Some(first) = rest.first() {
        let (role, taken) = if first.name == "buffer" {
            (Role::Buffer(first), 3)
        } else if is_result(first) && rest.get(1).is_some_and(|next| next.name == "out_count") {
            (Role::LentList(first), 2)
        } else if is_result(first) {
            (Role::Output(first), 1)
        } else if roles.is_empty() && Some(&*first.base) == owner {
            (Role::Receiver(first), 1)
        } else if first.is_raw && first.base != "c_char" && !interface.is_handle(&first.base) {
            let count =
                rest.iter().position(|own| own.name.ends_with("count") || own.name == "size");
            let count = count.with_context(|| format!("`{}` has no count", first.name))?;
            let is_last = rest[count + 1..].iter().all(is_result);
            (Role::Arrays { arrays: &rest[..count], count: &rest[count], is_last }, count + 1)
        } else {
            (Role::Input(first), 1)
        };
        roles.push(role);
        rest = &rest[taken..];
    }
    Ok(roles)
}
