//! The C interface, as read from the source of `wormcast-c`, whose `lib.rs` has the conventions.

use anyhow::{Result, bail, ensure};
use heck::ToSnakeCase;
use syn::{FnArg, Item, ReturnType};

use super::syntax::{compact, doc_lines};
use crate::workspace::parse_sources;

#[derive(Default)]
pub struct Interface {
    pub types: Vec<Struct>,
    pub functions: Vec<Function>,
    /// The names for `i32` that stand for a set of constants.
    pub enums: Vec<Enum>,
    pub constants: Vec<Constant>,
}

pub struct Enum {
    pub name: String,
    pub doc: Vec<String>,
}

pub struct Constant {
    pub name: String,
    pub doc: Vec<String>,
    /// `i32`, or an enum's name.
    pub kind: String,
    pub value: String,
}

pub struct Struct {
    pub name: String,
    pub doc: Vec<String>,
    /// Whether C sees only pointers to it.
    pub is_handle: bool,
    pub fields: Vec<Variable>,
}

pub struct Function {
    pub name: String,
    pub doc: Vec<String>,
    pub parameters: Vec<Variable>,
    pub result: Option<Variable>,
}

/// A parameter or a field.
#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub doc: Vec<String>,
    /// The number of items, if it is a field that is an array.
    pub length: Option<String>,
    /// The type without its pointers.
    pub base: String,
    /// For each level of pointer, outermost first, whether the callee may write through it.
    pub pointers: Vec<bool>,
    /// Whether the pointer may stand for several items.
    pub is_raw: bool,
    /// What a wrapper passes if the caller leaves it out.
    pub usual: Option<String>,
}

impl Variable {
    fn new(name: String, kind: &syn::Type) -> Self {
        const POINTERS: [(&str, bool); 5] = [
            ("Option<&mut", true),
            ("Option<&", false),
            ("Option<Box<", true),
            ("*mut", true),
            ("*const", false),
        ];
        let text = compact(kind);
        let mut base = text.trim_end_matches('>');
        let mut pointers = Vec::new();
        while let Some((prefix, is_mutable)) =
            POINTERS.into_iter().find(|pointer| base.starts_with(pointer.0))
        {
            pointers.push(is_mutable);
            base = &base[prefix.len()..];
        }
        let array = base.trim_matches(['[', ']']).split_once(';');
        Self {
            name,
            doc: Vec::new(),
            length: array.map(|array| array.1.to_owned()),
            base: array.map_or(base, |array| array.0).to_owned(),
            pointers,
            is_raw: text.starts_with('*'),
            usual: None,
        }
    }

    pub fn is_mutable(&self) -> bool {
        self.pointers.first() == Some(&true)
    }
}

impl Struct {
    /// Whether it is only a few numbers, such as a point.
    pub fn is_tuple(&self) -> bool {
        let is_number = |field: &Variable| {
            field.pointers.is_empty()
                && field.length.is_none()
                && ["u8", "i32", "f32"].contains(&&*field.base)
        };
        !self.is_handle && self.fields.iter().all(is_number)
    }
}

impl Function {
    /// Returns what it returns, unless that is a status.
    pub fn direct_result(&self) -> Option<&Variable> {
        self.result.as_ref().filter(|result| result.base != "WcStatus")
    }

    fn new(item: &syn::ItemFn) -> Result<Self> {
        let (name, doc) = (item.sig.ident.to_string(), doc_lines(&item.attrs));
        let mut parameters = Vec::new();
        for input in &item.sig.inputs {
            let FnArg::Typed(input) = input else { bail!("{name} takes `self`") };
            parameters.push(Variable::new(compact(&input.pat), &input.ty));
        }
        for line in doc.iter().filter_map(|line| line.strip_prefix("Usually ")) {
            let quoted: Vec<_> = line.split('`').skip(1).step_by(2).collect();
            for pair in quoted.chunks(2) {
                let parameter = parameters.iter_mut().find(|parameter| parameter.name == pair[0]);
                ensure!(parameter.is_some() && pair.len() == 2, "{name} has no `{}`", pair[0]);
                parameter.into_iter().for_each(|found| found.usual = Some(pair[1].to_owned()));
            }
        }
        let result = match &item.sig.output {
            ReturnType::Type(_, kind) => Some(Variable::new(String::new(), kind)),
            ReturnType::Default => None,
        };
        Ok(Self { name, doc, parameters, result })
    }
}

impl Interface {
    pub fn read() -> Result<Self> {
        let mut interface = Self::default();
        for item in parse_sources("crates/wormcast-c/src")?.into_iter().flat_map(|file| file.items)
        {
            match item {
                Item::Fn(item) if item.sig.abi.is_some() => {
                    interface.functions.push(Function::new(&item)?)
                }
                Item::Struct(item) if item.ident.to_string().starts_with("Wc") => {
                    let field = |field: &syn::Field| Variable {
                        doc: doc_lines(&field.attrs),
                        ..Variable::new(compact(&field.ident), &field.ty)
                    };
                    interface.types.push(Struct {
                        name: item.ident.to_string(),
                        doc: doc_lines(&item.attrs),
                        is_handle: !item
                            .attrs
                            .iter()
                            .any(|attribute| attribute.path().is_ident("repr")),
                        fields: item.fields.iter().map(field).collect(),
                    });
                }
                Item::Type(item) if compact(&item.ty) == "i32" => interface
                    .enums
                    .push(Enum { name: item.ident.to_string(), doc: doc_lines(&item.attrs) }),
                Item::Const(item) if item.ident.to_string().starts_with("WC_") => {
                    interface.constants.push(Constant {
                        name: item.ident.to_string(),
                        doc: doc_lines(&item.attrs),
                        kind: compact(&item.ty),
                        value: compact(&item.expr),
                    });
                }
                _ => {}
            }
        }
        Ok(interface)
    }

    pub fn find_type(&self, name: &str) -> Option<&Struct> {
        self.types.iter().find(|kind| kind.name == name)
    }

    pub fn is_handle(&self, name: &str) -> bool {
        self.find_type(name).is_some_and(|kind| kind.is_handle)
    }

    pub fn is_enum(&self, name: &str) -> bool {
        self.enums.iter().any(|kind| kind.name == name)
    }

    pub fn find_function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name)
    }

    /// Returns the type that a function's name starts with, if any, and the rest of its name.
    pub fn owner<'a>(&self, function: &'a Function) -> (Option<&Struct>, &'a str) {
        let owned = self.types.iter().filter_map(|kind| {
            Some((Some(kind), function.name.strip_prefix(&(kind.name.to_snake_case() + "_"))?))
        });
        owned
            .min_by_key(|(_, method)| method.len())
            .unwrap_or((None, &function.name["wc_".len()..]))
    }
}
